/* Finds for each solve of a run the same solve of the reference. */
#ifndef SUNTIMER_PAIRING_H
#define SUNTIMER_PAIRING_H

#include "distance.h"

/* Over all solves. Nothing is compared if their numbers differ. */
Distance distanceFrom(const Solution* reference, const Solution* solution);

#endif
