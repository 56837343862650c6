/* The probes that may be a program's first use of the module. */
#include "../notes/notes.h"
#include "../process/process.h"
#include "fast_path.h"
#include "start.h"

SUNTIMER_HOT void SUNTimer_ProbeEnter(sunTimerEntry* entry, sunTimerSite* site,
                                      sunTimerHandle* handle, void* mem, const void* stack,
                                      const void* caller) {
  sunTimerBegin();
  sunTimerRecordEntry(entry, site, handle, mem, stack, caller);
}

void SUNTimer_ProbeOpen(sunTimerHandle* handle, int builtin) {
  sunTimerBegin();
  sunTimerRecordOpen(handle, builtin, SUNTIMER_STACK());
}

void SUNTimer_ProbePattern(const sunTimerPattern* pattern) {
  sunTimerBegin();
  sunTimerRecordPattern(pattern);
}

void SUNTimer_ProbeJacobianCheck(const sunTimerJacobianCheck* check) {
  sunTimerNoteJacobianCheck(check);
}
