/* open_equation SLOPE: a decay, and a second unknown whose equation is SLOPE y = 0. The program's
 * Jacobian says 1 there in any case. */
#include "model.h"

static double slope;

static int residual(double t, N_Vector y, N_Vector yp, N_Vector r, void* data) {
  NV_Ith_S(r, 0) = NV_Ith_S(yp, 0) + NV_Ith_S(y, 0) - 100 * NV_Ith_S(y, 1);
  NV_Ith_S(r, 1) = slope * NV_Ith_S(y, 1);
  return 0;
}

static int jacobian(double t, double shift, N_Vector y, N_Vector yp, N_Vector r, SUNMatrix matrix,
                    void* data, N_Vector a, N_Vector b, N_Vector c) {
  SM_ELEMENT_D(matrix, 0, 0) = shift + 1;
  SM_ELEMENT_D(matrix, 0, 1) = -100;
  SM_ELEMENT_D(matrix, 1, 1) = 1;
  return 0;
}

int main(int argc, char** argv) {
  Model model = {.rtol = 1e-7, .atol = 1e-10, .bandwidth = DENSE};
  slope = strtod(argv[1], NULL);
  createState(&model, 2, 0);
  N_VConst(0, model.yp);
  NV_Ith_S(model.y, 0) = 1;
  NV_Ith_S(model.yp, 0) = -1;
  startIda(&model, residual);
  IDASetJacFn(model.mem, jacobian);
  if (advance(&model, "ida", 1) < 0) return 1;
  printf("{\"value\": %.17g}\n", NV_Ith_S(model.y, 0));
  return 0;
}
