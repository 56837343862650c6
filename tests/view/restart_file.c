/* A model that starts from the state in restart.bin if that exists, runs one day, and writes it
 * again. With an argument the time goes on too, so that no two runs in one folder are alike. */
#include <cvode/cvode.h>
#include <math.h>
#include <nvector/nvector_serial.h>
#include <stdio.h>
#include <sunlinsol/sunlinsol_band.h>

enum { N = 300 };

static int f(double t, N_Vector y, N_Vector ydot, void* data) {
  (void)data;
  double *u = NV_DATA_S(y), *d = NV_DATA_S(ydot);
  for (int i = 0; i < N; i++)
    d[i] = 1e4 * ((i ? u[i - 1] : 1 + sin(50 * t) * exp(-5 * t)) - 2 * u[i] +
                  (i < N - 1 ? u[i + 1] : 1)) +
           9 * (1 - u[i]);
  return 0;
}

int main(int argc, char** argv) {
  (void)argv;
  SUNContext context;
  SUNContext_Create(0, &context);
  N_Vector y = N_VNew_Serial(N, context);
  double t = 0;
  N_VConst(0, y);
  FILE* file = fopen("restart.bin", "rb");
  if (file) {
    const int is_whole =
        fread(&t, sizeof t, 1, file) == 1 && fread(NV_DATA_S(y), sizeof t, N, file) == N;
    fclose(file);
    if (!is_whole) return 2;
  }
  if (argc == 1) t = 0;
  void* mem = CVodeCreate(CV_BDF, context);
  CVodeInit(mem, f, t, y);
  CVodeSStolerances(mem, 1e-7, 1e-9);
  CVodeSetMaxNumSteps(mem, 1000000);
  SUNMatrix A = SUNBandMatrix(N, 1, 1, context);
  CVodeSetLinearSolver(mem, SUNLinSol_Band(y, A, context), A);
  if (CVode(mem, t + 1, y, &t, CV_NORMAL) < 0) return 1;
  file = fopen("restart.bin", "wb");
  if (!file) return 2;
  fwrite(&t, sizeof t, 1, file);
  fwrite(NV_DATA_S(y), sizeof t, N, file);
  fclose(file);
  printf("{\"day\":%g,\"middle\":%.4g}\n", t, NV_Ith_S(y, N / 2));
}
