/* The heat equation on a line, with a known solution, for each package to solve. */
#ifndef TESTS_HEAT_H
#define TESTS_HEAT_H

#include <suntimer/choice.h>

enum { HEAT_POINTS = 12 };

/* What the callbacks saw. It is their user data. */
typedef struct {
  long rates, jacobians, times_setups, times, pre_setups, pre_solves;
  int kind;  /* of the last Jacobian's matrix */
  int sides; /* of all preconditioner solves, as bits */
} Seen;

/* The solution at time t. */
void heatExact(sunrealtype t, N_Vector y);

/* result = shift * v + scale * A v, where y' = A y is the equation. */
void heatApply(sunrealtype shift, sunrealtype scale, N_Vector v, N_Vector result);

/* Fills a dense, band or sparse matrix with shift * I + scale * A. */
int heatMatrix(sunrealtype shift, sunrealtype scale, SUNMatrix matrix, Seen* seen);

/* Solves with the diagonal of shift * I + scale * A. */
int heatPrecondition(sunrealtype shift, sunrealtype scale, N_Vector r, N_Vector z, Seen* seen);

/* For CVODE and ARKODE. */
int heatRate(sunrealtype t, N_Vector y, N_Vector rate, void* seen);
void heatOfferOde(SUNTimerChoice choice);

/* Each package's file defines these. */
extern const int package_is_ida;
void* packageCreate(N_Vector y, Seen* seen);
void packageOffer(SUNTimerChoice choice); /* every callback */
void packageOfferFunction(SUNTimerChoice choice);
int packageAttach(SUNTimerChoice choice, void* mem, const char* text);
int packageSolve(void* mem, sunrealtype t, N_Vector y);
long packagePreconditionerSolves(void* mem);
int packageOrder(void* mem); /* of the last step; 0 where the package does not say */
void packageFree(void* mem);

#endif
