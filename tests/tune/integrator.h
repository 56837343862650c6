/* CVODE, IDA or ARKODE behind one interface, as an ordinary program would call them. */
#ifndef TUNE_INTEGRATOR_H
#define TUNE_INTEGRATOR_H

#include <arkode/arkode_arkstep.h>
#include <cvode/cvode.h>
#include <ida/ida.h>
#include <nvector/nvector_serial.h>

#include "../solvers/fixtures/compat.h"

#if SINCE(7, 1)
#define ARK(name) ARKode##name
#else
#define ARK(name) ARKStep##name
#endif

typedef enum { WITH_CVODE, WITH_IDA, WITH_ARKODE } PackageKind;

typedef struct {
  PackageKind package;
  CVRhsFn rhs; /* gets the integrator as its user data; IDA solves y' - rhs = 0 */
  SUNContext context;
  void* mem;
  N_Vector y, yp;
  sunrealtype t;
  SUNMatrix matrix;
  SUNLinearSolver linear_solver;
  double parameter; /* the model's */
} Integrator;

/* Calls the package's function of this name, where all three take the same arguments. */
#define CALL(integrator, name, ...)                                                                \
  ((integrator)->package == WITH_CVODE ? CVode##name((integrator)->mem, __VA_ARGS__)               \
   : (integrator)->package == WITH_IDA ? IDA##name((integrator)->mem, __VA_ARGS__)                 \
                                       : ARK(name)((integrator)->mem, __VA_ARGS__))

/* Ends the program unless the flag is 0 or more, and returns it. */
int must(int flag);

/* Makes the context and the vectors. `package` is "cvode", "ida" or "arkode". */
void createIntegrator(Integrator* integrator, const char* package, CVRhsFn rhs, int size);

/* Starts, or starts again, from `t` and `y`. */
void startIntegrator(Integrator* integrator);

/* Attaches the members `linear_solver` and `matrix`. */
void attachSolver(Integrator* integrator);

int advance(Integrator* integrator, double until, int task);
void freeIntegrator(Integrator* integrator);

#endif
