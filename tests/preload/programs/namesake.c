/* A plugin that is no SUNDIALS but exports some of its names, with other arguments and results. */
#include <stdio.h>

static double sum;

long double CVodeCreate(long double a, float b) { return a * b; }

double CVode(int a, int b, int c, int d, int e, int f, int g, double h, double i, double j,
             double k, double l) {
  return a + b + c + d + e + f + g + h + i + j + k + l;
}

double IDASolve(double a) { return 2 * a; }
double SUNNonlinSolSolve(double a) { return 3 * a; }

void pluginPrepare(void** context, void** y) { sum = (double)CVodeCreate(1.5L, 4); }
void* pluginCreate(void* context) { return NULL; }
void pluginAttach(void* cvode) { sum += IDASolve(0.25) + SUNNonlinSolSolve(0.5); }

int pluginAdvance(void* cvode, void* y, double* t) {
  return (int)CVode(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12);
}

void pluginFinish(void) { printf("{\"sum\": %g}\n", sum); }
