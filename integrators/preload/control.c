#include "control.h"

#include <stdio.h>

#include "alter/hooks.h"
#include "alter/used.h"
#include "notes/notebook.h"
#include "preload/process/notes.h"
#include "preload/process/tally.h"
#include "process/copies.h"
#include "process/handover.h"
#include "snapshot/snapshot.h"
#include "system/guard.h"
#include "system/locks.h"

extern int Py_IsInitialized(void) __attribute__((weak));

__attribute__((constructor)) static void noteInterpreter(void) {
  sunTimerNotes.is_in_python = Py_IsInitialized != NULL;
}

void SUNTimer_ControlStatus(ProbeStatus* status) {
  *status = (ProbeStatus){.libraries = tallyOf(TALLY_LIBRARIES),
                          .integrators = tallyOf(TALLY_INTEGRATORS),
                          .changes = tallyOf(TALLY_CHANGES),
                          .unseen_calls = tallyOf(TALLY_UNSEEN_CALLS),
                          .refusals = preloadNoteCount(NOTE_REFUSED),
                          .refusal = preloadLastNote(NOTE_REFUSED),
                          .unsupported = preloadLastNote(NOTE_UNRECORDED)};
}

int SUNTimer_ControlUse(const char* name, char* why, size_t size) {
  char cause[CHOICE_MESSAGE_SIZE];
  hooksFollowNames();
  if (useName(name, cause) == 0) return 0;
  snprintf(why, size, "%s", cause);
  return -1;
}

/* This copy of the timer module hands its profile over as if it were unloaded, and joins again. */
static int setAside(void* unused) {
  (void)unused;
  sunTimerCopy* ending = sunTimerThisCopy();
  void (*const meet)(sunTimerFate) = ending->meet;
  sunTimerProfile* profile = sunTimerSnapshot(-1);
  if (!profile) return -1;
  profile->complete = 1; /* a solve on another thread ends in a later part */
  sunTimerCopiesLock();
  sunTimerProfileFree(sunTimerHandOver(profile, 1));
  const int is_kept = ending->packed != NULL;
  if (is_kept) ending->unsaved = 0;
  sunTimerCopiesUnlock();
  if (!is_kept) return -1;
  sunTimerCopyLeave();
  sunTimerCopyJoin(meet);
  sunTimerThisCopy()->unsaved = sunTimerCopyHasRecorded();
  return sunTimerThisCopy() != ending ? 0 : -1;
}

int SUNTimer_ControlSetAside(void) {
  sunTimerLock(SUNTIMER_LOCK_OUTPUT);
  const int status = sunTimerGuardedInPlace(setAside, NULL);
  sunTimerUnlock(SUNTIMER_LOCK_OUTPUT);
  return status;
}
