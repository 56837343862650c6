#include "arkode_parameters.h"

#include <stdio.h>
#include <string.h>

#include <arkode/arkode_arkstep.h>

#include "linked.h"

#if CHOICE_LINKED_RELEASE < 701
#define ARKodeWriteParameters ARKStepWriteParameters
#endif

enum { MOST_TEXT_BYTES = 1 << 14, MOST_LINE_BYTES = 256 };

static FILE* openScratch(void) {
#ifdef _WIN32
  return tmpfile();
#else
  return fmemopen(NULL, MOST_TEXT_BYTES, "w+");
#endif
}

int sunTimerReadArkodeParameters(void* arkode_mem, sunTimerConditions* conditions) {
  FILE* text = openScratch();
  if (!text) return -1;
  ARKodeWriteParameters(arkode_mem, text);
  rewind(text);
  /* The text does not say whether the problem is autonomous, but only an ARKStep with an implicit
   * part can be. MRIStep's line has other words. */
  conditions->is_autonomous = 0;
  conditions->is_linear = 0;
  char line[MOST_LINE_BYTES];
  while (fgets(line, sizeof line, text)) {
    if (strstr(line, "Linear implicit problem")) conditions->is_linear = 1;
    if (strstr(line, "Implicit integrator") || strstr(line, "ImEx integrator")) {
      conditions->is_autonomous = 1;
    }
  }
  fclose(text);
  return 0;
}
