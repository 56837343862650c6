/* The parts into which every chart divides time. Each has one colour on all pages. */
#ifndef SUNTIMER_PARTS_H
#define SUNTIMER_PARTS_H

#include <stdio.h>

#include "profile/summary.h"

/* In the order of a bar, where neighbours differ in lightness as well as in hue. */
typedef enum {
  PART_FUNCTION,
  PART_JACOBIAN,
  PART_FACTORIZATION,
  PART_SETUP,
  PART_SOLVE,
  PART_PRECONDITIONER,
  PART_OTHER,
  PART_OWN,
  PART_OUTSIDE,
  PART_BEYOND_RUN, /* of a command's wall time; no path has it */
  PART_COUNT
} Part;

/* The part that holds a path's self time. */
Part partOfPath(const sunTimerSummary* summary, int path);

/* What a legend calls the part where it is drawn beside all the others. */
const char* partName(Part part);

/* Its class in page.css. */
const char* partFill(Part part);

/* An entry of a legend. */
void htmlKey(Part part, const char* name, FILE* stream);

#endif
