/* The program's floating-point flags and errno, kept from arithmetic that may overflow or trap. */
#ifndef SUNTIMER_WATCH_KEPT_H
#define SUNTIMER_WATCH_KEPT_H

#include <errno.h>

#include "../../system/floating_point.h"

typedef struct {
  sunTimerFloatingPoint floating_point;
  int error;
} sunTimerKept;

static inline void sunTimerKeep(sunTimerKept* kept) {
  kept->error = errno;
  sunTimerHoldFloatingPoint(&kept->floating_point);
}

static inline void sunTimerRestore(const sunTimerKept* kept) {
  sunTimerRestoreFloatingPoint(&kept->floating_point);
  errno = kept->error;
}

#endif
