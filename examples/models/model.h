/* A program is one model, one integrator, one way to set up the linear solver, and main.c. */
#ifndef MODELS_MODEL_H
#define MODELS_MODEL_H

#include <stddef.h>

#include <nvector/nvector_serial.h>
#include <sundials/sundials_linearsolver.h>

typedef struct {
  int unknowns;
  int half_bandwidth; /* 0 where the unknowns are in no banded order */
  double end, rtol, atol;
} Model;

/* The model. The function is y' of an ODE, which ignores `yp`, or the residual of a DAE. */
Model modelCreate(int about_unknowns);
void modelStart(sunrealtype* y);
void modelFunction(double t, const sunrealtype* y, const sunrealtype* yp, sunrealtype* f);
/* Names each entry that the Jacobian can have at any time, some more than once. */
void modelPattern(void (*entry)(int row, int column));
void modelFree(void);

/* Where a Jacobian is wanted, and the steps for its differences. An ODE has no `yp` and no `cj`. */
typedef struct {
  sunrealtype t, cj;
  const sunrealtype *y, *yp, *f, *increments;
} Point;

typedef struct {
  SUNMatrix matrix;
  SUNLinearSolver solver;
  void (*jacobian)(const Point* point, SUNMatrix matrix); /* or NULL */
} Linear;

/* The linear solver. `pattern_path` is the program's second argument, or NULL. */
Linear linearCreate(const Model* model, N_Vector y, const char* pattern_path);
void linearFree(Linear* linear);

/* The integrator. integratorFree returns the steps that it took. */
int integratorCreate(const Model* model, N_Vector y, const Linear* linear);
int integratorAdvance(sunrealtype t, N_Vector y);
long integratorFree(void);

/* Zeroed memory, or the end of the program. */
void* allocate(size_t count, size_t size);

/* A number in [0, 1) that looks random and depends only on the arguments. */
double scatter(int index, int property);

#endif
