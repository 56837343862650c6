/* The heat equation in ARKODE's implicit Runge-Kutta method. */
#include <arkode/arkode_arkstep.h>

#include "heat.h"

#if SUNDIALS_VERSION_MAJOR * 100 + SUNDIALS_VERSION_MINOR < 701
#define ARKODE(name) ARKStep##name
#else
#define ARKODE(name) ARKode##name
#endif

const int package_is_ida = 0;

void* packageCreate(N_Vector y, Seen* seen) {
  void* mem = ARKStepCreate(NULL, heatRate, 0, y, y->sunctx);
  ARKODE(SStolerances)(mem, 1e-5, 1e-5);
  ARKODE(SetUserData)(mem, seen);
  ARKODE(SetMaxNumSteps)(mem, 10000);
  return mem;
}

void packageOffer(SUNTimerChoice choice) { heatOfferOde(choice); }

void packageOfferFunction(SUNTimerChoice choice) { SUNTimerChoice_SetFunction(choice, heatRate); }

int packageAttach(SUNTimerChoice choice, void* mem, const char* text) {
  return SUNTimerChoice_AttachARKode(choice, mem, text);
}

int packageSolve(void* mem, sunrealtype t, N_Vector y) {
  return ARKODE(Evolve)(mem, t, y, &t, ARK_NORMAL);
}

long packagePreconditionerSolves(void* mem) {
  long count = -1;
  ARKODE(GetNumPrecSolves)(mem, &count);
  return count;
}

int packageOrder(void* mem) { return 0; }

void packageFree(void* mem) { ARKODE(Free)(&mem); }
