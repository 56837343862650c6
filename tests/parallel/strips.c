/* Heat and reaction on a grid whose lines are shared out among the ranks, for a change of solver.
 *
 *   strips LINES [WORD...]     LINES: how many each rank has, as 3,0,5; the last holds for the rest
 *
 *   ida, arkode   the package, in place of CVODE
 *   kinsol        KINSOL finds the steady state
 *   plusx         MPIPlusX over a serial vector, in place of a parallel one
 *   bbd           CVODE's BBD preconditioner, on the exact block
 *   ragged        with bbd, rank 0 keeps only its diagonal
 *   columns       the ranks' blocks lie side by side too, four in a row
 *   late          lines are coupled only from the middle of the run on
 *   fails, dies   rank 1's function fails in our differences: for a while, or for good
 *   dense         rank 1's block is dense
 *
 * The function gathers the whole state, so a rank that calls it once more than another hangs. With
 * -DDRIVER the program attaches spgmr by name. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <arkode/arkode_arkstep.h>
#include <cvode/cvode.h>
#include <cvode/cvode_bbdpre.h>
#include <ida/ida.h>
#include <kinsol/kinsol.h>
#include <nvector/nvector_mpiplusx.h>
#include <nvector/nvector_parallel.h>
#include <nvector/nvector_serial.h>
#include <sunlinsol/sunlinsol_spgmr.h>
#ifdef DRIVER
#include <suntimer/choice.h>
#endif

enum { WIDTH = 6, MOST_RANKS = 128, MOST_UNKNOWNS = 4096, IN_A_ROW = 4, KRYLOV_DIMENSION = 20 };
static const double end_time = 0.2, conduction = 50;

static int rank, ranks, total, counts[MOST_RANKS], firsts[MOST_RANKS];
static double whole[MOST_UNKNOWNS];
static long calls;
static struct {
  int ida, arkode, kinsol, plusx, bbd, ragged, columns, late, fails, dies, dense;
} has;

static int hasWord(char** words, const char* word) {
  while (*words && strcmp(*words, word) != 0) words++;
  return *words != NULL;
}

static void shareLines(char* list) {
  int lines = 0;
  for (int other = 0; other < ranks; other++) {
    if (*list) lines = (int)strtol(list + (*list == ','), &list, 10);
    firsts[other] = total;
    counts[other] = lines * WIDTH;
    total += counts[other];
  }
}

/* The cell beside cell k, in the direction -1 or 1; or -1 at the edge. */
static int beside(int k, int direction) {
  const int x = k % WIDTH + direction, column = rank % IN_A_ROW + direction;
  if (x >= 0 && x < WIDTH) return k + direction;
  if (!has.columns || column < 0 || column >= IN_A_ROW || rank + direction >= ranks) return -1;
  return k + direction * (counts[rank] - WIDTH + 1);
}

/* The same for the cell above or below. */
static int across(int k, int direction) {
  const int next = k + direction * WIDTH;
  const int leaves = next < firsts[rank] || next >= firsts[rank] + counts[rank];
  return has.columns && leaves ? next + direction * (IN_A_ROW - 1) * counts[rank] : next;
}

static double valueAt(int k) { return k >= 0 && k < total ? whole[k] : 0; }

static int localSlope(sunindextype count, double t, N_Vector y, N_Vector slope, void* data) {
  (void)data;
  double* out = N_VGetArrayPointer(slope);
  const double vertical = has.late ? fmax(0, 2 * t / end_time - 1) : 1;
  double sum = 0;
  for (int i = 0; i < count; i++) whole[firsts[rank] + i] = N_VGetArrayPointer(y)[i];
  for (int i = 0; has.dense && rank == 1 && i < count; i++) sum += whole[firsts[rank] + i];
  for (int i = 0; i < count; i++) {
    const int k = firsts[rank] + i;
    const double u = whole[k];
    const double flow = valueAt(beside(k, -1)) - 2 * u + valueAt(beside(k, 1)) +
                        vertical * (valueAt(across(k, -1)) - 2 * u + valueAt(across(k, 1)));
    out[i] = conduction * flow - u * u * u + 20 * (1 + sin(k + 3 * t)) - sum / total;
  }
  return 0;
}

static int slopeOf(double t, N_Vector y, N_Vector slope, void* data) {
  enum { FIRST_FAILURE = 12, LAST_FAILURE = 40 };
  static long differences;
  calls++;
  MPI_Allgatherv(N_VGetArrayPointer(y), counts[rank], MPI_DOUBLE, whole, counts, firsts, MPI_DOUBLE,
                 MPI_COMM_WORLD);
  /* SUNDIALS itself hangs on a failure of one rank. Its vectors own their data, and ours do not. */
  if (rank == 1 && (has.fails || has.dies) && !NV_OWN_DATA_P(y) && ++differences >= FIRST_FAILURE) {
    if (has.dies) return -1;
    if (differences <= LAST_FAILURE) return 1;
  }
  return localSlope(counts[rank], t, y, slope, data);
}

static int residualOf(double t, N_Vector y, N_Vector yp, N_Vector residual, void* data) {
  const int flag = slopeOf(t, y, residual, data);
  N_VLinearSum(1, yp, -1, residual, residual);
  return flag;
}

typedef struct {
  int flag;
  long iterations;
  double jacobian_calls; /* for each, after the first step */
} Result;

static const double rtol = 1e-4, atol_all = 1e-6;

/* Those that CVODE counts are not for our Jacobians. */
static long uncountedCalls(void* cvode) {
  long steps_calls = 0, products_calls = 0;
  CVodeGetNumRhsEvals(cvode, &steps_calls);
  CVodeGetNumLinRhsEvals(cvode, &products_calls);
  return calls - steps_calls - products_calls;
}

static Result withCvode(N_Vector y, SUNLinearSolver gmres, SUNContext context) {
  Result result = {.flag = 0};
  double t = 0;
  void* cvode = CVodeCreate(CV_BDF, context);
  CVodeInit(cvode, slopeOf, 0, y);
  CVodeSStolerances(cvode, rtol, atol_all);
  CVodeSetMaxNumSteps(cvode, -1);
#ifdef DRIVER
  SUNTimerChoice choice = SUNTimerChoice_Create(y);
  SUNTimerChoice_SetFunction(choice, slopeOf);
  result.flag = SUNTimerChoice_AttachCVode(choice, cvode, "spgmr");
  if (result.flag) return result;
#else
  CVodeSetLinearSolver(cvode, gmres, NULL);
#endif
  const int kept = has.ragged && rank == 0 ? 0 : WIDTH;
  if (has.bbd) CVBBDPrecInit(cvode, counts[rank], WIDTH, WIDTH, kept, kept, 0, localSlope, NULL);
  CVodeSetJacEvalFrequency(cvode, 10);
  result.flag = CVode(cvode, end_time, y, &t, CV_ONE_STEP);
  const long first_calls = uncountedCalls(cvode);
  long first_jacobians = 0, jacobians = 0;
  CVodeGetNumPrecEvals(cvode, &first_jacobians);
  if (result.flag >= 0) result.flag = CVode(cvode, end_time, y, &t, CV_NORMAL);
  CVodeGetNumPrecEvals(cvode, &jacobians);
  CVodeGetNumLinIters(cvode, &result.iterations);
  result.jacobian_calls = (double)(uncountedCalls(cvode) - first_calls) /
                          fmax(1, (double)(jacobians - first_jacobians));
  CVodeFree(&cvode);
#ifdef DRIVER
  SUNTimerChoice_Free(&choice);
#endif
  return result;
}

static Result withIda(N_Vector y, SUNLinearSolver gmres, SUNContext context) {
  Result result = {.flag = 0};
  double t = 0;
  N_Vector yp = N_VClone(y), differential = N_VClone(y);
  N_VConst(0, yp);
  N_VConst(1, differential);
  void* ida = IDACreate(context);
  IDAInit(ida, residualOf, 0, y, yp);
  IDASStolerances(ida, rtol, atol_all);
  IDASetMaxNumSteps(ida, -1);
  IDASetId(ida, differential);
  IDASetLinearSolver(ida, gmres, NULL);
  result.flag = IDACalcIC(ida, IDA_YA_YDP_INIT, end_time);
  if (result.flag >= 0) result.flag = IDASolve(ida, end_time, &t, y, yp, IDA_NORMAL);
  IDAGetNumLinIters(ida, &result.iterations);
  IDAFree(&ida);
  N_VDestroy(differential);
  N_VDestroy(yp);
  return result;
}

static Result withArkode(N_Vector y, SUNLinearSolver gmres, SUNContext context) {
  Result result = {.flag = 0};
  double t = 0;
  void* arkode = ARKStepCreate(NULL, slopeOf, 0, y, context);
  ARKodeSStolerances(arkode, rtol, atol_all);
  ARKodeSetMaxNumSteps(arkode, -1);
  ARKodeSetLinearSolver(arkode, gmres, NULL);
  result.flag = ARKodeEvolve(arkode, end_time, y, &t, ARK_NORMAL);
  ARKodeGetNumLinIters(arkode, &result.iterations);
  ARKodeFree(&arkode);
  return result;
}

static int balanceOf(N_Vector y, N_Vector balance, void* data) {
  return slopeOf(0, y, balance, data);
}

static Result withKinsol(N_Vector y, SUNLinearSolver gmres, SUNContext context) {
  Result result = {.flag = 0};
  N_Vector ones = N_VClone(y);
  N_VConst(1, ones);
  void* kinsol = KINCreate(context);
  KINInit(kinsol, balanceOf, y);
  KINSetLinearSolver(kinsol, gmres, NULL);
  result.flag = KINSol(kinsol, y, KIN_NONE, ones, ones);
  KINGetNumLinIters(kinsol, &result.iterations);
  KINFree(&kinsol);
  N_VDestroy(ones);
  return result;
}

static void print(Result result, N_Vector y) {
  long all_calls[MOST_RANKS];
  int flags[MOST_RANKS];
  MPI_Gather(&calls, 1, MPI_LONG, all_calls, 1, MPI_LONG, 0, MPI_COMM_WORLD);
  MPI_Gather(&result.flag, 1, MPI_INT, flags, 1, MPI_INT, 0, MPI_COMM_WORLD);
  MPI_Gatherv(N_VGetArrayPointer(y), counts[rank], MPI_DOUBLE, whole, counts, firsts, MPI_DOUBLE, 0,
              MPI_COMM_WORLD);
  if (rank != 0) return;
  printf("{\"iterations\": %ld, \"jacobian_calls\": %g", result.iterations, result.jacobian_calls);
  for (int i = 0; i < ranks; i++) printf("%s%ld", i ? ", " : ", \"calls\": [", all_calls[i]);
  for (int i = 0; i < ranks; i++) printf("%s%d", i ? ", " : "], \"flags\": [", flags[i]);
  for (int k = 0; k < total; k++) printf("%s%.12g", k ? ", " : "], \"y\": [", whole[k]);
  puts("]}");
  fflush(stdout);
}

int main(int argc, char** argv) {
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  if (argc < 2 || ranks > MOST_RANKS) MPI_Abort(MPI_COMM_WORLD, 2);
  shareLines(argv[1]);
  if (total > MOST_UNKNOWNS) MPI_Abort(MPI_COMM_WORLD, 2);
#define READ(word) has.word = hasWord(argv, #word)
  READ(ida), READ(arkode), READ(kinsol), READ(plusx), READ(bbd), READ(ragged);
  READ(columns);
  READ(late), READ(fails), READ(dies), READ(dense);

  SUNContext context = NULL;
  SUNContext_Create(MPI_COMM_WORLD, &context);
  N_Vector local = has.plusx ? N_VNew_Serial(counts[rank], context) : NULL;
  N_Vector y = has.plusx ? N_VMake_MPIPlusX(MPI_COMM_WORLD, local, context)
                         : N_VNew_Parallel(MPI_COMM_WORLD, counts[rank], total, context);
  N_VConst(1, y);
  SUNLinearSolver gmres =
      SUNLinSol_SPGMR(y, has.bbd ? SUN_PREC_LEFT : SUN_PREC_NONE, KRYLOV_DIMENSION, context);
  Result (*solve)(N_Vector, SUNLinearSolver, SUNContext) = withCvode;
  if (has.ida) solve = withIda;
  if (has.arkode) solve = withArkode;
  if (has.kinsol) solve = withKinsol;
  print(solve(y, gmres, context), y);
  SUNLinSolFree(gmres);
  N_VDestroy(y);
  if (local) N_VDestroy(local);
  SUNContext_Free(&context);
  MPI_Finalize();
  return 0;
}
