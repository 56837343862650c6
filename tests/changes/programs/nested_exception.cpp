// The outer function makes an inner solve, whose function throws. The outer one catches that and
// goes on.
#include <stdexcept>

#include "rod.h"

namespace {

struct Solver {
  N_Vector y;
  SUNMatrix matrix;
  SUNLinearSolver linear;
  void* cvode;

  Solver(CVRhsFn function, int n)
      : y(warmRod(n)), matrix(SUNDenseMatrix(n, n, context)),
        linear(SUNLinSol_Dense(y, matrix, context)), cvode(createCvode(function, y, nullptr)) {
    MUST(CVodeSetLinearSolver(cvode, linear, matrix));
  }
  Solver(const Solver&) = delete;
  Solver& operator=(const Solver&) = delete;
  ~Solver() {
    CVodeFree(&cvode);
    SUNLinSolFree(linear);
    SUNMatDestroy(matrix);
    N_VDestroy(y);
  }

  double at(sunrealtype t) {
    MUST(CVode(cvode, t, y, &t, CV_NORMAL));
    return middleOf(y);
  }
};

int inner(sunrealtype t, N_Vector y, N_Vector f, void*) {
  if (t > 0.01) throw std::range_error("outside the table");
  N_VScale(-1, y, f);
  return 0;
}

int outer(sunrealtype, N_Vector y, N_Vector f, void*) {
  double decay = 0;
  try {
    decay = Solver(inner, 2).at(1);
  } catch (const std::range_error&) {
    decay = 1;
  }
  N_VScale(-decay, y, f);
  return 0;
}

} // namespace

int main() { printf("{\"middle\": %.17g}\n", Solver(outer, 20).at(1)); }
