/* More right-hand sides than the preload library has thunks for. */
#include "model.h"

#define TIMES_5(X, n) X(n##0) X(n##1) X(n##2) X(n##3) X(n##4)
#define TIMES_10(X, n) TIMES_5(X, n) X(n##5) X(n##6) X(n##7) X(n##8) X(n##9)
#define EACH_DIGIT(M, X, n)                                                                        \
  M(X, n##0) M(X, n##1) M(X, n##2) M(X, n##3) M(X, n##4) M(X, n##5) M(X, n##6) M(X, n##7)
#define TIMES_80(X, n) EACH_DIGIT(TIMES_10, X, n)
#define TIMES_320(X, n) TIMES_80(X, n##0) TIMES_80(X, n##1) TIMES_80(X, n##2) TIMES_80(X, n##3)
#define TIMES_1280(X, n) TIMES_320(X, n##0) TIMES_320(X, n##1) TIMES_320(X, n##2) TIMES_320(X, n##3)
#define ALL(X) TIMES_1280(X, rhs0) TIMES_1280(X, rhs1) TIMES_1280(X, rhs2) TIMES_1280(X, rhs3)
#define LISTED(name) name,

ALL(DEFINE_RHS)

int main(void) {
  static const CVRhsFn functions[] = {ALL(LISTED)};
  for (size_t i = 0; i < sizeof functions / sizeof *functions; i++) {
    Model model;
    modelCreate(&model, functions[i], 1);
    modelSolve(&model, 0.01);
    modelFinish(&model);
  }
  return 0;
}
