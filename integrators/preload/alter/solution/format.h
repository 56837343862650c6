/* The file in which a process stores what its solvers return, for the command's accuracy check.
 *
 * It lives no longer than a sweep, so it has this machine's layout and no version. It holds a list
 * of solves, each with a list of stored states, both in the order in which they came. A link is an
 * offset in the file, or 0. It is set only once its target is whole, so that the file can be read
 * however its process ended. */
#ifndef SUNTIMER_SOLUTION_FORMAT_H
#define SUNTIMER_SOLUTION_FORMAT_H

#include <inttypes.h>

#define SOLUTION_FOLDER_VARIABLE "SUNTIMER_SOLUTION_DIR"
#define TOLERANCE_FACTOR_VARIABLE "SUNTIMER_TOLERANCE_FACTOR"
/* Where a process is to end: its number of solves, and the bits of a time in the last of them. */
#define PART_END_VARIABLE "SUNTIMER_PART_END"
#define PART_END_FORMAT "%" PRIu64 ",%" PRIx64

enum { SOLUTION_MAX_BYTES = 1 << 30, SOLUTION_MAX_WIDTH = 1 << 14 };

typedef uint32_t SolutionLink;

typedef struct {
  double created; /* on the monotonic clock */
  SolutionLink first_solve;
  int32_t rank;
  int32_t is_cut_short;    /* the limit was reached, or the disk was full */
  int32_t has_ended_early; /* at the end of the part that it was given */
  /* The names of two files, without their folders: the process's program, and the one that holds
   * the function of its first solver. */
  char program[32], function_file[32];
} SolutionHeader;

/* All calls of an integrator from one start, or one call of KINSOL. */
typedef struct {
  uint64_t start; /* a hash of the rank, and of the initial time and state */
  double origin;  /* the time at which its solver first started */
  double rtol;
  /* Where it ended. The two differ after a call for one step, and are that step's ends. */
  double reached_from, reached;
  uint32_t output_count, root_count;
  SolutionLink next, first_state;
  int32_t thread;
  uint8_t has_failed; /* in its last call */
  uint8_t is_unread;  /* some of its vectors could not be read */
} StoredSolve;

typedef enum {
  QUANTITY_STATE,
  QUANTITY_SENSITIVITY,
  QUANTITY_QUADRATURE,
  QUANTITY_QUADRATURE_SENSITIVITY,
  QUANTITY_BACKWARD_STATE,
  QUANTITY_BACKWARD_QUADRATURE,
  QUANTITY_INITIAL_STATE, /* from IDACalcIC */
  QUANTITY_NONLINEAR_SOLUTION,
  QUANTITY_ROOT_TIME, /* this and the next have no stored states of their own */
  QUANTITY_END_TIME,
  QUANTITY_COUNT
} Quantity;

/* Outputs and roots are found in another run by their number. The others are found by their time,
 * which the other run need not have. */
typedef enum { AT_OUTPUT, AT_ROOT, AT_TIME } Occasion;

/* One vector at one time.
 *
 * Each component is put on a scale whose unit is its tolerance, and gets a sign that depends on its
 * position. Component i is then added to value i mod `width`. So the difference of two runs' values
 * is an error in tolerances, no component is left out, and a wider state can be folded to the width
 * of a narrower one. The width is the length, or a power of two below it.
 *
 * With `has_slack` as many numbers follow. Each is the sum, over the components of its value, of
 * the square of the difference that counts as one tolerance: 1, plus the component's change over
 * `rtol` times the elapsed time. So a front that comes a little late is a small error. */
typedef struct {
  double t;
  double rtol; /* the least that a component's whole tolerance is of its size; at most about 1 */
  SolutionLink next;
  uint32_t number; /* of the output or root, from 1 */
  uint32_t index;  /* of the parameter or the backward problem */
  uint32_t length, width;
  uint8_t quantity, occasion, has_slack;
} StoredState;

/* They follow the state in the file. */
static inline double* valuesOf(const StoredState* state) { return (double*)(state + 1); }

#endif
