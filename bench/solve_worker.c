/* A worker of overhead.py that solves one case again and again.
 *
 * It uses no timer function, so that one executable runs on each build of the shared libraries.
 * `solve_worker CASE PADDING` first prints the path of the CVODE that was loaded. Then, for each
 * line "WARM COUNT" on stdin, it solves WARM times untimed and COUNT times timed, and prints the
 * CPU seconds per solve, the heap bytes in use and a checksum of the solution. */
#include <dlfcn.h>
#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <nvector/nvector_serial.h>
#include <sunlinsol/sunlinsol_band.h>
#include <sunlinsol/sunlinsol_dense.h>
#include <sunlinsol/sunlinsol_spgmr.h>

#include "../examples/akzo/akzo.h"
#include "../examples/diurnal/diurnal.h"
#include "cpu_time.h"
#include "small_problems.h"

typedef struct {
  const char* name;
  Problem* (*create)(void);
  double (*error)(const sunrealtype* y); /* NULL where no solution is published */
  enum { DENSE, BAND, KRYLOV } linear_solver;
  int cycles; /* whether creating and freeing the solver is timed too */
} Case;

static Problem* coarseDiurnal(void) { return diurnalCreate(10); }
static Problem* fineDiurnal(void) { return diurnalCreate(20); }

static const Case cases[] = {
    {"robertson", robertsonCreate, robertsonError, DENSE, 0},
    {"hires", hiresCreate, hiresError, DENSE, 0},
    {"akzo", akzoCreate, akzoError, BAND, 0},
    {"diurnal", coarseDiurnal, NULL, KRYLOV, 0},
    {"diurnal-fine", fineDiurnal, NULL, KRYLOV, 0},
    {"one-step", robertsonOneStepCreate, robertsonError, DENSE, 0},
    {"cycles", decayCreate, decayError, DENSE, 1},
};

typedef struct {
  const Case* job;
  Problem* problem;
  N_Vector y;
  void* cvode;
  SUNMatrix matrix;
  SUNLinearSolver linear_solver;
} Solver;

static void require(int condition, const char* failure) {
  if (condition) return;
  fprintf(stderr, "solve_worker: %s\n", failure);
  exit(1);
}

static void create(Solver* s) {
  const Problem* p = s->problem;
  SUNContext context = s->y->sunctx;
  s->cvode = problemIntegrator(s->problem, s->y);
  if (s->job->linear_solver == DENSE) {
    s->matrix = SUNDenseMatrix(p->unknowns, p->unknowns, context);
    s->linear_solver = SUNLinSol_Dense(s->y, s->matrix, context);
  } else if (s->job->linear_solver == BAND) {
    s->matrix = SUNBandMatrix(p->unknowns, p->half_bandwidth, p->half_bandwidth, context);
    s->linear_solver = SUNLinSol_Band(s->y, s->matrix, context);
  } else {
    s->linear_solver = SUNLinSol_SPGMR(s->y, SUN_PREC_LEFT, 0, context);
  }
  require(!CVodeSetLinearSolver(s->cvode, s->linear_solver, s->matrix) &&
              !(s->matrix ? CVodeSetJacFn(s->cvode, p->jacobian)
                          : CVodeSetPreconditioner(s->cvode, p->pre_setup, p->pre_solve)),
          "cannot set up the solver");
}

static void destroy(Solver* s) {
  CVodeFree(&s->cvode);
  SUNLinSolFree(s->linear_solver);
  SUNMatDestroy(s->matrix);
}

static void integrate(Solver* s) {
  for (int output = 0; output < s->problem->outputs; output++) {
    require(s->problem->advance(s->problem, s->cvode, output, s->y) >= 0, "the solve failed");
  }
}

/* What is measured. callgrind finds it by its name. */
__attribute__((noinline)) void measured(Solver* s, long repeats) {
  if (!s->job->cycles) {
    integrate(s);
    return;
  }
  for (long i = 0; i < repeats; i++) {
    create(s);
    integrate(s);
    destroy(s);
  }
}

static size_t heapBytes(void) {
  const struct mallinfo2 heap = mallinfo2();
  return heap.uordblks + heap.hblkhd;
}

/* Returns the seconds of `count` solves, and sets the heap's size at the end of the last. */
static double timeSolves(Solver* s, long count, size_t* heap) {
  const int cycles = s->job->cycles;
  double seconds = 0;
  for (long done = 0; done < count; done += cycles ? count : 1) {
    if (!cycles) create(s);
    const double begin = cpuSeconds();
    measured(s, count);
    seconds += cpuSeconds() - begin;
    *heap = heapBytes();
    if (!cycles) destroy(s);
  }
  return seconds;
}

int main(int argc, char** argv) {
  Solver s = {0};
  for (size_t i = 0; argc == 3 && i < sizeof cases / sizeof *cases; i++) {
    if (strcmp(argv[1], cases[i].name) == 0) s.job = &cases[i];
  }
  require(s.job != NULL, "usage: solve_worker CASE PADDING");

  void* volatile padding = malloc(strtoul(argv[2], NULL, 10)); /* moves all that follows it */
  SUNContext context = NULL;
  Dl_info library;
  require(!SUNContext_Create(SUN_COMM_NULL, &context), "no context");
  s.problem = s.job->create();
  s.y = s.problem ? N_VNew_Serial(s.problem->unknowns, context) : NULL;
  require(s.y != NULL, "out of memory");
  require(dladdr(dlsym(RTLD_NEXT, "CVodeGetNumSteps"), &library), "CVODE is no shared library");
  puts(library.dli_fname);

  for (char line[64]; !fflush(stdout) && fgets(line, sizeof line, stdin);) {
    char* rest = NULL;
    size_t heap = 0;
    timeSolves(&s, strtol(line, &rest, 10), &heap);
    const long count = strtol(rest, NULL, 10);
    const double seconds = timeSolves(&s, count, &heap);
    require(!s.job->error || s.job->error(N_VGetArrayPointer(s.y)) < 1e-3,
            "the solution misses its reference");
    printf("%.9e %zu %.17g\n", seconds / (double)count, heap, (double)N_VL1Norm(s.y));
  }
  N_VDestroy(s.y);
  free(s.problem);
  SUNContext_Free(&context);
  free(padding);
  return 0;
}
