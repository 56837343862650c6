/* dense UNKNOWNS: times an LU and a solve by our kernels, OpenBLAS and SUNDIALS' loops, in turns.
 * Each line is a round: the three's seconds for the LU, and then for the solve. */
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <sundials/sundials_dense.h>

#include "cpu_time.h"
#include "sparse/kernels/kernels.h"

enum { MOST = 400, ROUNDS = 21, OURS = 0, OPENBLAS, SUNDIALS, PEERS };

static int n;
static double matrix[MOST * MOST], factors[MOST * MOST], right[MOST], solution[MOST];
static double* columns[MOST];
static int pivots[MOST];
static sunindextype wide_pivots[MOST];
static const sunTimerKernels* kernels;
static void (*dgetrf)(int*, int*, double*, int*, int*, int*);
static void (*dgetrs)(const char*, int*, int*, double*, int*, int*, double*, int*, int*);

static void factor(int peer) {
  int flag = 0;
  memcpy(factors, matrix, sizeof(double) * n * n);
  if (peer == OURS) kernels->factor(n, factors, pivots);
  if (peer == OPENBLAS) dgetrf(&n, &n, factors, &n, pivots, &flag);
  if (peer == SUNDIALS) SUNDlsMat_denseGETRF(columns, n, n, wide_pivots);
}

static void solve(int peer) {
  int flag = 0, one = 1;
  memcpy(solution, right, sizeof(double) * n);
  for (int k = 0; k < n && peer == OURS; k++) {
    const double kept = solution[k];
    solution[k] = solution[pivots[k]];
    solution[pivots[k]] = kept;
  }
  if (peer == OURS) kernels->solve(n, factors, solution);
  if (peer == OPENBLAS) dgetrs("N", &n, &one, factors, &n, pivots, solution, &n, &flag);
  if (peer == SUNDIALS) SUNDlsMat_denseGETRS(columns, n, wide_pivots, solution);
}

static double secondsOf(void (*work)(int), int peer) {
  const int repeats = 2 + 200000 / (n * n);
  const double begin = cpuSeconds();
  for (int i = 0; i < repeats; i++) work(peer);
  return (cpuSeconds() - begin) / repeats;
}

int main(int argc, char** argv) {
  n = argc > 1 ? (int)strtol(argv[1], NULL, 10) : 0;
  setenv("OPENBLAS_NUM_THREADS", "1", 1);
  void* openblas = dlopen("libopenblas.so.0", RTLD_NOW);
  if (!openblas || n < 1 || n > MOST) {
    fprintf(stderr, "dense needs OpenBLAS, and from 1 to %d unknowns\n", MOST);
    return 1;
  }
  *(void**)&dgetrf = dlsym(openblas, "dgetrf_");
  *(void**)&dgetrs = dlsym(openblas, "dgetrs_");
  kernels = sunTimerKernelsAt(0);
  for (int i = 0; i < n * n; i++) matrix[i] = drand48() - 0.5;
  for (int i = 0; i < n; i++) {
    right[i] = drand48();
    columns[i] = &factors[(size_t)i * n];
  }
  for (int round = 0; round < ROUNDS; round++) {
    double solves[PEERS];
    for (int peer = 0; peer < PEERS; peer++) {
      printf("%g ", secondsOf(factor, peer));
      solves[peer] = secondsOf(solve, peer);
    }
    printf("%g %g %g\n", solves[OURS], solves[OPENBLAS], solves[SUNDIALS]);
  }
  return 0;
}
