/* Programs that no test could wait for, or that hide their failure: long_runs HABIT.
 * Each follows a stiff relaxation in many cells with a dense solver. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cvode/cvode.h>
#include <nvector/nvector_serial.h>
#include <sunlinsol/sunlinsol_dense.h>

enum { LONG_CELLS = 150, SHORT_CELLS = 2 };
static const double for_ever = 1e9;
static const char* habit;
static double level = 2;

static int is(const char* name) { return strcmp(habit, name) == 0; }

static int relax(sunrealtype t, N_Vector y, N_Vector rate, void* data) {
  (void)data;
  for (int i = 0; i < NV_LENGTH_S(y); i++)
    NV_Ith_S(rate, i) = 1e4 * (level + sin(t + i) - NV_Ith_S(y, i));
  return 0;
}

static int advance(void* mem, N_Vector y, double end, int task) {
  sunrealtype t = 0;
  return CVode(mem, end, y, &t, task);
}

static int drive(void* mem, N_Vector y) {
  int flag = 0;
  if (is("one_call")) return advance(mem, y, for_ever, CV_NORMAL);
  for (long i = 1; is("outputs") && flag >= 0; i++) flag = advance(mem, y, (double)i, CV_NORMAL);
  while (is("steps") && flag >= 0) flag = advance(mem, y, for_ever, CV_ONE_STEP);
  while (is("solves") && flag >= 0) {
    N_VConst(2, y);
    CVodeReInit(mem, 0, y);
    flag = advance(mem, y, 1, CV_NORMAL);
  }
  if (is("crawls")) CVodeSetMaxStep(mem, 1e-9);
  if (is("gives_way") || is("wavers")) CVodeSetMaxNumSteps(mem, 50);
  /* With any other set-up the first stops early, and the second has no answer that holds. */
  const char* solver = getenv("SUNTIMER_SOLVER");
  const int stops_early = is("gives_way") && solver && strcmp(solver, "own") != 0;
  if (is("wavers") && getenv("SUNTIMER_TOLERANCE_FACTOR")) level = 3;
  return advance(mem, y, stops_early ? 1e-6 : 20, CV_NORMAL);
}

int main(int argc, char** argv) {
  if (argc < 2) return 2;
  habit = argv[1];
  const int cells = is("crawls") || is("gives_way") || is("wavers") ? SHORT_CELLS : LONG_CELLS;
  SUNContext context = NULL;
  SUNContext_Create(0, &context);
  N_Vector y = N_VNew_Serial(cells, context);
  N_VConst(2, y);
  void* mem = CVodeCreate(CV_BDF, context);
  CVodeInit(mem, relax, 0, y);
  CVodeSStolerances(mem, 1e-5, 1e-8);
  CVodeSetMaxNumSteps(mem, -1);
  SUNMatrix matrix = SUNDenseMatrix(cells, cells, context);
  CVodeSetLinearSolver(mem, SUNLinSol_Dense(y, matrix, context), matrix);
  const int flag = drive(mem, y);
  printf("error %g\n", fabs(NV_Ith_S(y, 0) - 2 - sin(20)));
  return flag < 0;
}
