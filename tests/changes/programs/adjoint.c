/* adjoint cvode|ida row|late: a gradient with checkpoints, of a rod that has one full row or links
 * that open at t = 1. Counts the times at which a replay asks for rates and the first pass did not.
 */
#include "model.h"

enum { N = 60, MOST_TIMES = 100000, STEPS_TO_A_CHECKPOINT = 50 };
static const double end = 2;
static int has_row, is_replay, time_count, new_times;
static double times[MOST_TIMES];

static int compare(const void* a, const void* b) {
  return (*(const double*)a > *(const double*)b) - (*(const double*)a < *(const double*)b);
}

static void noteTime(double t) {
  if (is_replay) {
    new_times += !bsearch(&t, times, (size_t)time_count, sizeof t, compare);
  } else if (!time_count || times[time_count - 1] != t) {
    if (time_count == MOST_TIMES) abort();
    times[time_count++] = t;
  }
}

static double exchange(double t, const double* u, int i, double inlet) {
  const double opening = !has_row && t > 1 ? 300 * (t - 1) * (t - 1) : 0;
  return 100 * ((i ? u[i - 1] : inlet) - 2 * u[i] + (i < N - 1 ? u[i + 1] : 0)) +
         opening * (u[N - 1 - i] - u[i]);
}

static int rates(double t, N_Vector y, N_Vector f, void* data) {
  const double* u = NV_DATA_S(y);
  noteTime(t);
  for (int i = 0; i < N; i++) NV_Ith_S(f, i) = exchange(t, u, i, 1 + sin(20 * t)) - u[i] * u[i];
  for (int i = 0; i < N; i++) NV_Ith_S(f, 0) -= has_row * u[i] * u[i];
  return 0;
}

static int adjointRates(double t, N_Vector y, N_Vector lambda, N_Vector f, void* data) {
  const double *u = NV_DATA_S(y), *l = NV_DATA_S(lambda);
  for (int i = 0; i < N; i++) {
    NV_Ith_S(f, i) = -exchange(t, l, i, 0) + 2 * u[i] * (l[i] + has_row * l[0]);
  }
  return 0;
}

static int adjointResidual(double t, N_Vector y, N_Vector yp, N_Vector lambda, N_Vector slope,
                           N_Vector r, void* data) {
  adjointRates(t, y, lambda, r, data);
  N_VLinearSum(1, slope, -1, r, r);
  return 0;
}

static void endFirstPass(void) {
  qsort(times, (size_t)time_count, sizeof *times, compare);
  is_replay = 1;
}

static int solveCvode(const Model* model, const Model* back, int* checkpoints) {
  double t = 0;
  int which = 0;
  CVodeAdjInit(model->mem, STEPS_TO_A_CHECKPOINT, CV_HERMITE);
  if (CVodeF(model->mem, end, model->y, &t, CV_NORMAL, checkpoints) < 0) return 1;
  endFirstPass();
  CVodeCreateB(model->mem, CV_BDF, &which);
  CVodeInitB(model->mem, which, adjointRates, end, back->y);
  CVodeSStolerancesB(model->mem, which, model->rtol, model->atol);
  CVodeSetLinearSolverB(model->mem, which, back->solver, back->matrix);
  return CVodeB(model->mem, 0, CV_NORMAL) < 0 || CVodeGetB(model->mem, which, &t, back->y);
}

static int solveIda(const Model* model, const Model* back, int* checkpoints) {
  double t = 0;
  int which = 0;
  IDAAdjInit(model->mem, STEPS_TO_A_CHECKPOINT, IDA_HERMITE);
  if (IDASolveF(model->mem, end, &t, model->y, model->yp, IDA_NORMAL, checkpoints) < 0) return 1;
  endFirstPass();
  adjointRates(end, model->y, back->y, back->yp, NULL);
  IDACreateB(model->mem, &which);
  IDAInitB(model->mem, which, adjointResidual, end, back->y, back->yp);
  IDASStolerancesB(model->mem, which, model->rtol, model->atol);
  IDASetLinearSolverB(model->mem, which, back->solver, back->matrix);
  return IDASolveB(model->mem, 0, IDA_NORMAL) < 0 ||
         IDAGetB(model->mem, which, &t, back->y, back->yp);
}

int main(int argc, char** argv) {
  Model model = {.rates = rates, .rtol = 1e-6, .atol = 1e-9, .bandwidth = DENSE};
  has_row = is(argv[2], "row");
  createState(&model, N, 1);
  start(&model, argv[1]);
  Model back = model;
  back.y = N_VClone(model.y);
  back.yp = N_VClone(model.y);
  N_VConst(1, back.y);
  createSolver(&back);
  int checkpoints = 0;
  if ((is(argv[1], "ida") ? solveIda : solveCvode)(&model, &back, &checkpoints)) return 1;
  printf("{\"gradient\":%.10g,\"checkpoints\":%d,\"new_times\":%d}\n", NV_Ith_S(back.y, N / 2),
         checkpoints, new_times);
  return 0;
}
