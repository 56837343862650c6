/* What the parts of the mapping from a profile to a CUBE file share. docs/cube.md describes it. */
#ifndef SUNTIMER_CUBE_MAPPING_H
#define SUNTIMER_CUBE_MAPPING_H

#include "../profile/summary.h"
#include "cube_model.h"

typedef struct {
  const sunTimerProfile* profile;
  const sunTimerSummary* summary;
  sunTimerProfile* store; /* holds the strings of `cube`, and notes any failure */
  sunTimerCube cube;
  int* column_of; /* for each location of the profile, its index in `cube` */
  int* path_of;   /* for each cnode its path in the summary, or -1 for a solver's configuration */
} sunTimerCubeMapping;

/* `before`, `text` and `after` as one string of the store. */
const char* sunTimerCubeJoin(sunTimerProfile* store, const char* before, const char* text,
                             const char* after);

#endif
