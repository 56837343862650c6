/* The program's own tolerances, before any factor is put on them, as a scale for each quantity. */
#ifndef SUNTIMER_SOLUTION_SCALES_H
#define SUNTIMER_SOLUTION_SCALES_H

#include "preload/solver/solver.h"
#include "summary.h"

/* All zeros has been read from no solver yet. */
typedef struct {
  double rtol, atol; /* the smallest, where there are many */
  double* atols;     /* or NULL */
  size_t atol_count;
  PartTolerances quadrature;
  double sensitivity_rtol;
  double* sensitivity_atols; /* by parameter; NULL where they follow from the state's */
  int sensitivity_count;
  struct {
    long state, sensitivities, quadrature;
  } known; /* the record's counts of changes after the last entry point; the first plus 1 */
} Scales;

/* Before an entry point: reads them anew if the program has set any since the last one. `like` is a
 * vector of the state's kind, or NULL. */
void updateScales(Scales* scales, const Solver* solver, void* like);

/* After it: what was set meanwhile is not the program's. */
void ignoreChanges(Scales* scales, const Solver* solver);

Scale scaleOf(const Scales* scales, const Solver* solver, Quantity quantity, int parameter,
              size_t length);

void freeScales(Scales* scales);

#endif
