/* The optional parts of a solver, as bits. Asking for the counters of one that it lacks would
 * print an error. */
#ifndef SUNTIMER_SUNDIALS_PARTS_H
#define SUNTIMER_SUNDIALS_PARTS_H

enum {
  PART_LINEAR = 1 << 0,
  PART_DIAGONAL = 1 << 1,
  PART_BAND_PRECONDITIONER = 1 << 2,
  PART_BBD_PRECONDITIONER = 1 << 3,
  PART_CONSTRAINTS = 1 << 4,
  PART_QUADRATURES = 1 << 5,
  PART_SENSITIVITIES = 1 << 6,
  PART_QUADRATURE_SENSITIVITIES = 1 << 7,
  PART_PROJECTION = 1 << 8,
  PART_MASS = 1 << 9,
  PART_RELAXATION = 1 << 10,
  PART_EIGENVALUE_ESTIMATOR = 1 << 11,
  PART_CHECKPOINTS = 1 << 12,
  PART_ITERATIVE = 1 << 13 /* a linear solver that may take products and be preconditioned */
};

#endif
