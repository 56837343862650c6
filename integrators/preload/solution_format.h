/* The file in which a process keeps samples of one solve, for the command's accuracy check.
 *
 * It lives no longer than a sweep, so it has this machine's layout and no version. The header is
 * followed by SOLUTION_SAMPLES samples. Each is a time, `component_count` values, and, where the
 * header says so, as many tolerances. An unused sample has the time NaN. */
#ifndef SUNTIMER_SOLUTION_FORMAT_H
#define SUNTIMER_SOLUTION_FORMAT_H

#include <stddef.h>
#include <stdint.h>

#define SOLUTION_FOLDER_VARIABLE "SUNTIMER_SOLUTION_DIR"
#define TOLERANCE_FACTOR_VARIABLE "SUNTIMER_TOLERANCE_FACTOR"

enum {
  SOLUTION_MAX_COMPONENTS = 1024,
  SOLUTION_SAMPLES = 40,
  SOLUTION_LATEST = 0 /* the sample that holds the program's latest output */
};

typedef struct {
  uint64_t start; /* a hash of the initial time and state */
  /* The process has kept each of its solves whose `start` is below this. */
  uint64_t complete_below;
  int64_t ordinal;         /* among the solves of the process, from 0 */
  int64_t length;          /* of the state, or of this rank's part */
  int64_t latest_root;     /* which root the latest output was, from 1; 0 for another output */
  int32_t process, rank;   /* process id; MPI rank or 0 */
  int32_t is_concurrent;   /* several threads of the process have started solves */
  int32_t component_count; /* how many of `length` are kept */
  int32_t has_tolerances;
  int32_t is_ready; /* set last */
} SolutionHeader;

/* The numbers in one sample. */
static inline size_t solutionSampleLength(const SolutionHeader* header) {
  return 1 + (size_t)header->component_count * (header->has_tolerances ? 2 : 1);
}

static inline size_t solutionFileSize(const SolutionHeader* header) {
  return sizeof *header + SOLUTION_SAMPLES * solutionSampleLength(header) * sizeof(double);
}

static inline double* solutionSample(SolutionHeader* header, int index) {
  return (double*)(header + 1) + (size_t)index * solutionSampleLength(header);
}

#endif
