/* The part ends when a solver reaches its time while its last solve is the latest, or else when a
 * further solve begins. The program never sees the time that it did not ask for. */
#include "part.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "recording.h"
#include "sundials/call/layouts.h"

static uint64_t last_solve; /* 0 where the process runs to its end */
static double end_time;

static void readEnd(void) {
  const char* text = getenv(PART_END_VARIABLE);
  if (!text) return;
  char* comma = NULL;
  last_solve = strtoull(text, &comma, 10);
  const uint64_t bits = *comma ? strtoull(comma + 1, NULL, 16) : 0;
  memcpy(&end_time, &bits, sizeof end_time);
}

/* NULL before the part's last solve. */
static const Recording* recordingAtEnd(const Solver* solver) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, readEnd);
  return last_solve && solveCount() >= last_solve ? solver->hook_data[HOOK_SOLUTION] : NULL;
}

/* The run file is written by our _exit. The program's exit handlers expect a finished run. */
__attribute__((noreturn)) static void endProcess(void) {
  noteEarlyEnd();
  fflush(NULL);
  _exit(0);
}

static int reachesEnd(const Recording* recording, const EntryCall* call, double t) {
  return call->tout < recording->start_time ? t <= end_time : t >= end_time;
}

double partBeforeEntry(const Solver* solver, const EntryCall* call) {
  const Recording* recording = recordingAtEnd(solver);
  if (!recording) return call->tout;
  if (solveCount() > last_solve) endProcess();
  if (!call->t) return call->tout;
  if (reachesEnd(recording, call, recording->returned_time)) endProcess();
  const int passes_end = call->task != SUNDIALS_ONE_STEP && reachesEnd(recording, call, call->tout);
  return passes_end ? end_time : call->tout;
}

void partAfterEntry(const Solver* solver, const EntryCall* call) {
  const Recording* recording = recordingAtEnd(solver);
  if (recording && call->t && call->flag >= 0 && reachesEnd(recording, call, *call->t))
    endProcess();
}
