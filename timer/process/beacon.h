/* Where the command finds what a running process has recorded. It reads the process's memory from
 * outside, so the process does nothing for it, and may be stuck in any call.
 *
 * Each copy of the module has a beacon. Its address is in the name of the file that the copy keeps
 * in the run's folder: running.HOST.PID.MOMENT-ADDRESS, with the last two in hexadecimal. */
#ifndef SUNTIMER_BEACON_H
#define SUNTIMER_BEACON_H

#include "../notes/evidence/state.h"
#include "../notes/notebook.h"
#include "../notes/settings.h"
#include "../record/recorder.h"
#include "../version.h"

typedef struct {
  /* A reader goes on only if it has the same. */
  char version[16];
  uint32_t sizes[8];
} sunTimerLayout;

#define SUNTIMER_LAYOUT                                                                            \
  {                                                                                                \
    SUNTIMER_VERSION, {                                                                            \
      sizeof(sunTimerEnvironment), sizeof(sunTimerNotebook), sizeof(sunTimerRecorder),             \
          sizeof(sunTimerNodeRecord), sizeof(sunTimerFrame), sizeof(sunTimerLog),                  \
          sizeof(sunTimerWatchState), sizeof(sunTimerFailureCount)                                 \
    }                                                                                              \
  }

typedef struct {
  long long moment; /* as in the file's name, which shows that the process is the one meant */
  sunTimerLayout layout;
  const sunTimerEnvironment* settings;
  const sunTimerNotebook* notebook;
  const sunTimerRoster* roster;
} sunTimerBeacon;

#endif
