/* Operator splitting: a new integrator for each cell, and one short solve with it.
 *
 * Usage: cells CELLS [THREADS [REACH]]
 * In the second half of each thread's cells, the unknowns are coupled to those REACH places away
 * instead of their neighbours. The function is the same. */
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

#include <cvode/cvode.h>
#include <nvector/nvector_serial.h>
#include <sunlinsol/sunlinsol_dense.h>

enum { UNKNOWNS = 48, MOST_THREADS = 8 };

typedef struct {
  long reach, evaluations, steps, failed;
  double sum;
} Work;

static long cells, later_reach;

static int rates(double t, N_Vector y, N_Vector ydot, void* data) {
  (void)t;
  Work* work = data;
  const double* u = N_VGetArrayPointer(y);
  double* rate = N_VGetArrayPointer(ydot);
  for (long i = 0; i < UNKNOWNS; i++) {
    const double around =
        u[(i + work->reach) % UNKNOWNS] + u[(i + UNKNOWNS - work->reach) % UNKNOWNS];
    rate[i] = 1e4 * (around - 2 * u[i]) - (double)(i % 7) * u[i] * u[i];
  }
  work->evaluations++;
  return 0;
}

static void solveCell(Work* work, N_Vector y, SUNContext context) {
  void* mem = CVodeCreate(CV_BDF, context);
  CVodeInit(mem, rates, 0, y);
  CVodeSetUserData(mem, work);
  CVodeSStolerances(mem, 1e-4, 1e-8);
  SUNMatrix matrix = SUNDenseMatrix(UNKNOWNS, UNKNOWNS, context);
  SUNLinearSolver solver = SUNLinSol_Dense(y, matrix, context);
  CVodeSetLinearSolver(mem, solver, matrix);
  double t = 0;
  long steps = 0;
  work->failed += CVode(mem, 0.1, y, &t, CV_NORMAL) < 0;
  CVodeGetNumSteps(mem, &steps);
  work->steps += steps;
  work->sum += N_VGetArrayPointer(y)[UNKNOWNS - 1];
  CVodeFree(&mem);
  SUNLinSolFree(solver);
  SUNMatDestroy(matrix);
}

static void* solveCells(void* data) {
  Work* work = data;
  SUNContext context = NULL;
  SUNContext_Create(0, &context);
  N_Vector y = N_VNew_Serial(UNKNOWNS, context);
  for (long cell = 0; cell < cells; cell++) {
    work->reach = 2 * cell < cells ? 1 : later_reach;
    N_VConst(1 + 1e-4 * (double)cell, y);
    solveCell(work, y, context);
  }
  N_VDestroy(y);
  SUNContext_Free(&context);
  return NULL;
}

int main(int argc, char** argv) {
  const long count = argc > 2 ? strtol(argv[2], NULL, 10) : 1;
  if (argc < 2 || count > MOST_THREADS) return 2;
  cells = strtol(argv[1], NULL, 10);
  later_reach = argc > 3 ? strtol(argv[3], NULL, 10) : 1;

  pthread_t threads[MOST_THREADS];
  Work works[MOST_THREADS] = {{0}};
  for (long i = 1; i < count; i++) pthread_create(&threads[i], NULL, solveCells, &works[i]);
  solveCells(&works[0]);
  Work all = works[0];
  for (long i = 1; i < count; i++) {
    pthread_join(threads[i], NULL);
    all.evaluations += works[i].evaluations;
    all.steps += works[i].steps;
    all.failed += works[i].failed;
    all.sum += works[i].sum;
  }
  printf("{\"mean\":%.6g,\"evaluations\":%ld,\"steps\":%ld}\n", all.sum / (double)(cells * count),
         all.evaluations, all.steps);
  return all.failed != 0;
}
