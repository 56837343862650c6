/* Solves the diurnal problem and checks the result against a tight direct solve.
 *
 *   SUNTIMER_SOLVER=klu SUNTIMER_OUTPUT=stdout ./diurnal --mesh 30
 */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <sundials/sundials_timer.h>

#include "../common/driver.h"
#include "diurnal.h"

static const char usage[] =
    "usage: [SUNTIMER_SOLVER=NAME] [SUNTIMER_OUTPUT=stdout] diurnal [OPTION]...\n"
    "  --mesh N          points along each side, 2 to 500 (default 10)\n"
    "  --reference FILE  keeps the reference solution there for later runs on this mesh\n";

static size_t valueCount(const Problem* problem) {
  return (size_t)problem->unknowns * (size_t)problem->outputs;
}

static sunrealtype* computeReference(Problem* problem) {
  const Problem usual = *problem;
  problem->rtol /= 1000;
  problem->atol /= 1000;
  sunrealtype* reference = solveProblem(problem, NULL);
  *problem = usual;
  return reference;
}

/* The file holds the values as they are in memory, so its size tells the mesh. */
static sunrealtype* readReference(const Problem* problem, FILE* file, const char* path) {
  const size_t count = valueCount(problem);
  sunrealtype* reference = calloc(count, sizeof *reference);
  if (reference && fread(reference, sizeof *reference, count, file) == count && getc(file) == EOF) {
    return reference;
  }
  fprintf(stderr, "%s is no reference for this mesh: remove it, or name another file\n", path);
  free(reference);
  return NULL;
}

/* The reference from the file, or else computed and kept there. `path` may be NULL. */
static sunrealtype* findReference(Problem* problem, const char* path) {
  FILE* file = path ? fopen(path, "rb") : NULL;
  sunrealtype* reference = file ? readReference(problem, file, path) : computeReference(problem);
  if (file) {
    fclose(file);
  } else if (reference && path) {
    file = fopen(path, "wbx");
    const size_t count = file ? fwrite(reference, sizeof *reference, valueCount(problem), file) : 0;
    if (!file || fclose(file) || count < valueCount(problem)) {
      fprintf(stderr, "cannot keep the reference in %s: %s\n", path, strerror(errno));
      if (file) remove(path);
    }
  }
  return reference;
}

static int run(Problem* problem, const char* path) {
  sunrealtype* reference = findReference(problem, path);
  SUNTimer_Reset(); /* the run's profile and wall time begin here */
  sunrealtype* states = reference ? solveProblem(problem, "spgmr+user") : NULL;
  double error = 0;
  for (size_t i = 0; states && i < valueCount(problem); i++) {
    error = worseError(error, states[i], reference[i], 1e4);
  }
  const int status = states ? judgeError(error, 1e-3) : 1;
  free(states);
  free(reference);
  return status;
}

int main(int argc, char** argv) {
  long mesh = 10;
  const char* path = NULL;
  for (int i = 1; i < argc; i += 2) {
    char* rest = NULL;
    if (i + 1 < argc && strcmp(argv[i], "--reference") == 0) {
      path = argv[i + 1];
      continue;
    }
    if (i + 1 < argc && strcmp(argv[i], "--mesh") == 0) mesh = strtol(argv[i + 1], &rest, 10);
    if (!rest || *rest || mesh < 2 || mesh > 500) {
      fputs(usage, stderr);
      return 2;
    }
  }
  Problem* problem = diurnalCreate((int)mesh);
  const int status = problem ? run(problem, path) : 1;
  free(problem);
  return status;
}
