/* The suntimer command. All of its work is in the library beside this file. */
#include <stdlib.h>

#include "verbs.h"
#include "write/write.h"

int main(int argc, char** argv) {
  sunTimerSetCubeMirror(getenv("SUNTIMER_CUBE_MIRROR"));
  return runCommandLine(argc, argv);
}
