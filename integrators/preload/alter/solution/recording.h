/* Stores the vectors of one solver: reads or interpolates them, and adds them to its solve. */
#ifndef SUNTIMER_SOLUTION_RECORDING_H
#define SUNTIMER_SOLUTION_RECORDING_H

#include "file.h"
#include "preload/solver/work_vector.h"
#include "scales.h"

typedef struct {
  WorkVector values, slopes;
} WorkVectors;

typedef struct {
  const Solver* solver;
  Scales scales;
  StoredSolve next; /* what a solve from the latest start begins as */
  int is_begun;     /* since that start */
  int is_entered;   /* by the program itself */
  OpenSolve open;
  double start_time, returned_time, stored_time;
  WorkVectors state, quadrature;
  int can_interpolate;
} Recording;

/* When a vector is stored. */
typedef struct {
  Occasion occasion;
  uint32_t number;
  double t;
} Moment;

/* Makes the vectors anew, unless they have the length of `like`. */
void prepareVectors(WorkVectors* vectors, const Solver* solver, void* like);

/* Stores the state, its sensitivities and its quadratures at a time within the last step. `y` is
 * the state, or NULL to interpolate that too. */
void storeAll(Recording* recording, Moment moment, void* y);

/* Stores one vector that the program got, on the scale of `source`. */
void storeVector(Recording* recording, const Recording* source, Moment moment, Quantity quantity,
                 int index, void* vector);

void freeRecording(Recording* recording);

#endif
