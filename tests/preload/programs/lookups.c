/* A program on CVODE that asks what else there is, and takes its entry point from dlsym. */
#define _GNU_SOURCE
#include <dlfcn.h>

#include "model.h"

DEFINE_RHS(rhs)

extern int CVodeSensInit(void) __attribute__((weak));
extern int IDASolve(void) __attribute__((weak));

int main(void) {
  int (*advance)(void*, sunrealtype, N_Vector, sunrealtype*, int) = NULL;
  sunrealtype t = 0;
  Model model;
  *(void**)&advance = dlsym(RTLD_DEFAULT, "CVode");
  printf("{\"weak\": %d, \"by_name\": %d, \"same_address\": %d}\n", CVodeSensInit || IDASolve,
         dlsym(RTLD_DEFAULT, "CVodeSensInit") || dlsym(RTLD_DEFAULT, "KINSol"), advance == CVode);
  modelCreate(&model, rhs, 5);
  require(advance && advance(model.cvode, 10, model.y, &t, CV_NORMAL) >= 0, "the solve succeeds");
  modelFinish(&model);
  return 0;
}
