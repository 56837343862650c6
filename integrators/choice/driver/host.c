/* The choice's host in a driver. */
#include "choice/host.h"

#include <stdio.h>

#include "driver.h"

#ifdef __ELF__
#pragma weak SUNTimer_DriverChooses
#pragma weak SUNTimer_DriverHasAttached

__attribute__((constructor)) static void announce(void) {
  if (SUNTimer_DriverChooses) SUNTimer_DriverChooses();
}

sunTimerHandOver sunTimerPreloadHandOver(void) { return SUNTimer_DriverHasAttached; }
#else
sunTimerHandOver sunTimerPreloadHandOver(void) { return NULL; }
#endif

void sunTimerHostRefuse(const char* cause) { fprintf(stderr, "suntimer: %s\n", cause); }
