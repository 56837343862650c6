/* A stiff rod that writes its 200 outputs to results.csv as it goes. With an argument it ignores
 * SIGTERM, as programs do that finish a checkpoint. */
#include <ida/ida.h>
#include <math.h>
#include <nvector/nvector_serial.h>
#include <signal.h>
#include <stdio.h>
#include <sunlinsol/sunlinsol_band.h>

enum { N = 1500 };

static int residual(double t, N_Vector y, N_Vector yp, N_Vector r, void* data) {
  (void)data;
  double* u = NV_DATA_S(y);
  for (int i = 0; i < N; i++)
    NV_Ith_S(r, i) = NV_Ith_S(yp, i) -
                     1e6 * ((i ? u[i - 1] : t * sin(t)) - 2 * u[i] + (i < N - 1 ? u[i + 1] : 0));
  return 0;
}

int main(int argc, char** argv) {
  (void)argv;
  if (argc > 1) signal(SIGTERM, SIG_IGN);
  SUNContext context;
  SUNContext_Create(0, &context);
  N_Vector y = N_VNew_Serial(N, context), yp = N_VClone(y);
  N_VConst(0, y);
  N_VConst(0, yp);
  void* mem = IDACreate(context);
  IDAInit(mem, residual, 0, y, yp);
  IDASStolerances(mem, 1e-5, 1e-7);
  IDASetMaxNumSteps(mem, 1000000);
  SUNMatrix A = SUNBandMatrix(N, 1, 1, context);
  IDASetLinearSolver(mem, SUNLinSol_Band(y, A, context), A);
  FILE* file = fopen("results.csv", "w");
  if (!file) return 2;
  double t = 0;
  int flag = 0;
  for (int k = 1; k <= 200 && flag >= 0; k++) {
    flag = IDASolve(mem, 0.1 * k, &t, y, yp, IDA_NORMAL);
    fprintf(file, "%g,%.3g\n", t, NV_Ith_S(y, N / 10));
    fflush(file);
  }
  fclose(file);
  if (flag < 0) return 1;
  printf("{\"last\":%.4g}\n", NV_Ith_S(y, N / 10));
}
