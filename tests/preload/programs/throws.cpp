// A right-hand side that throws through SUNDIALS, from the integrator and from the Jacobian. The
// program ends with a status of its own.
#include <stdexcept>

#include "model.h"

DEFINE_RHS(rhs)

static long throwing_call;

static void maybeThrow(Model* model) {
  if (model->calls == throwing_call) throw std::runtime_error("from the callback");
}

int main() {
  int caught = 0;
  for (throwing_call = 1; throwing_call <= 12; throwing_call++) {
    Model model;
    modelCreate(&model, rhs, 5);
    model.hook = maybeThrow;
    try {
      modelSolve(&model, 10);
    } catch (const std::runtime_error&) {
      caught++;
    }
    N_VConst(1, model.y);
    CVodeReInit(model.cvode, 0, model.y);
    modelSolve(&model, 10);
    modelFinish(&model);
  }
  return caught;
}
