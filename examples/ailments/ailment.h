/* What the ailing programs share. Each is a plain SUNDIALS program, and `--cured` runs its cure. */
#ifndef SUNTIMER_AILMENT_H
#define SUNTIMER_AILMENT_H

#include <math.h>
#include <nvector/nvector_serial.h>
#include <stdio.h>
#include <string.h>

/* Release 7.1 has renamed the functions of ARKODE. */
#if SUNDIALS_VERSION_MAJOR * 100 + SUNDIALS_VERSION_MINOR < 701
#define ARK(name) ARKStep##name
#else
#define ARK(name) ARKode##name
#endif

static inline int asksForCure(int argc, char** argv) {
  return argc > 1 && strcmp(argv[argc - 1], "--cured") == 0;
}

static inline SUNContext newContext(void) {
  SUNContext context = NULL;
  SUNContext_Create(0, &context);
  return context;
}

#endif
