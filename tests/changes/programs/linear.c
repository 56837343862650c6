/* linear arkstep|mristep adaptive|fixed|again: a heated rod under SetLinear, with its exact
 * Jacobian. It starts at zero, where differences are rough. With `again`, SetLinear is repeated
 * half way. */
#include <arkode/arkode_mristep.h>

#include "model.h"

#ifdef DRIVER
#include <suntimer/choice.h>
#endif

enum { ROD = 200, CONDUCTION = (ROD + 1) * (ROD + 1), HEAT = 8 };
static const double end = 0.2, fixed_step = 0.01;

static int heat(double t, N_Vector y, N_Vector f, void* data) {
  const double* u = NV_DATA_S(y);
  for (int i = 0; i < ROD; i++) {
    const double left = i ? u[i - 1] : 0, right = i < ROD - 1 ? u[i + 1] : 0;
    NV_Ith_S(f, i) = CONDUCTION * (left - 2 * u[i] + right) + HEAT;
  }
  return 0;
}

static int rest(double t, N_Vector y, N_Vector f, void* data) {
  N_VConst(0, f);
  return 0;
}

static int jacobian(double t, N_Vector y, N_Vector f, SUNMatrix matrix, void* data, N_Vector work1,
                    N_Vector work2, N_Vector work3) {
  for (int i = 0; i < ROD; i++) {
    SM_ELEMENT_B(matrix, i, i) = -2 * CONDUCTION;
    if (i > 0) SM_ELEMENT_B(matrix, i, i - 1) = CONDUCTION;
    if (i < ROD - 1) SM_ELEMENT_B(matrix, i, i + 1) = CONDUCTION;
  }
  return 0;
}

/* The sum of the rod's sine modes. An even heat excites only the odd ones. */
static double exactAt(int cell) {
  double sum = 0;
  for (int mode = 1; mode <= ROD; mode += 2) {
    const double angle = acos(-1) * mode / (ROD + 1);
    const double rate = 4 * CONDUCTION * pow(sin(angle / 2), 2);
    const double source = 2.0 * HEAT / (ROD + 1) / tan(angle / 2);
    sum += source / rate * (1 - exp(-rate * end)) * sin(angle * (cell + 1));
  }
  return sum;
}

static int solveByArkStep(Model* model, const char* steps, long* iterations) {
  start(model, "arkode");
  ARKStepSetJacFn(model->mem, jacobian);
#ifdef DRIVER
  SUNTimerChoice choice = SUNTimerChoice_Create(model->y);
  SUNTimerChoice_SetFunction(choice, heat);
  if (SUNTimerChoice_AttachARKode(choice, model->mem, "own")) return -1;
#endif
  ARKStepSetLinear(model->mem, 0);
  if (is(steps, "fixed")) ARKStepSetFixedStep(model->mem, fixed_step);
  if (is(steps, "again")) {
    advance(model, "arkode", end / 2);
    ARKStepSetLinear(model->mem, 0);
  }
  ARKStepSetStopTime(model->mem, end);
  const int flag = advance(model, "arkode", end);
  ARKStepGetNumNonlinSolvIters(model->mem, iterations);
  return flag;
}

static int solveByMriStep(Model* model, long* iterations) {
  MRIStepInnerStepper fast = NULL;
  ARKStepCreateMRIStepInnerStepper(ARKStepCreate(rest, NULL, 0, model->y, model->context), &fast);
  void* slow = MRIStepCreate(NULL, heat, 0, model->y, fast, model->context);
  createSolver(model);
  MRIStepSStolerances(slow, model->rtol, model->atol);
  MRIStepSetLinearSolver(slow, model->solver, model->matrix);
  MRIStepSetJacFn(slow, jacobian);
  MRIStepSetLinear(slow, 0);
  MRIStepSetFixedStep(slow, fixed_step);
  double t;
  const int flag = MRIStepEvolve(slow, end, model->y, &t, ARK_NORMAL);
  MRIStepGetNumNonlinSolvIters(slow, iterations);
  return flag;
}

int main(int argc, char** argv) {
  Model model = {.rates = heat, .rtol = 1e-9, .atol = 1e-11, .bandwidth = 1};
  createState(&model, ROD, 0);
  long iterations = 0;
  const int flag = is(argv[1], "mristep") ? solveByMriStep(&model, &iterations)
                                          : solveByArkStep(&model, argv[2], &iterations);
  printf("{\"failed\":%d,\"value\":%.15g,\"exact\":%.15g,\"iterations\":%ld}\n", flag < 0,
         NV_Ith_S(model.y, ROD / 2), exactAt(ROD / 2), iterations);
  return 0;
}
