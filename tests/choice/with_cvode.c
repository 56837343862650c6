/* The heat equation in CVODE or CVODES. */
#include PACKAGE_HEADER

#include "heat.h"

const int package_is_ida = 0;

void* packageCreate(N_Vector y, Seen* seen) {
  void* mem = CVodeCreate(CV_BDF, y->sunctx);
  CVodeInit(mem, heatRate, 0, y);
  CVodeSStolerances(mem, 1e-5, 1e-5);
  CVodeSetUserData(mem, seen);
  return mem;
}

void packageOffer(SUNTimerChoice choice) { heatOfferOde(choice); }

void packageOfferFunction(SUNTimerChoice choice) { SUNTimerChoice_SetFunction(choice, heatRate); }

int packageAttach(SUNTimerChoice choice, void* mem, const char* text) {
  return SUNTimerChoice_AttachCVode(choice, mem, text);
}

int packageSolve(void* mem, sunrealtype t, N_Vector y) { return CVode(mem, t, y, &t, CV_NORMAL); }

long packagePreconditionerSolves(void* mem) {
  long count = -1;
  CVodeGetNumPrecSolves(mem, &count);
  return count;
}

int packageOrder(void* mem) {
  int order = 0;
  CVodeGetLastOrder(mem, &order);
  return order;
}

void packageFree(void* mem) { CVodeFree(&mem); }
