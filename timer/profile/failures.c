/* A profile's failed solves. */
#include <stdio.h>

#include "profile.h"

void sunTimerProfileAddFailure(sunTimerProfile* profile, const sunTimerFailure* failure) {
  if (failure->count <= 0) return;
  const char* entry = sunTimerProfileString(profile, failure->entry);
  for (int i = 0; i < profile->failure_count; i++) {
    sunTimerFailure* old = &profile->failures[i];
    if (old->entry == entry && old->solver == failure->solver && old->flag == failure->flag) {
      old->count += failure->count;
      return;
    }
  }
  sunTimerFailure* all = sunTimerGrow(profile->failures, profile->failure_count, sizeof *all);
  if (!all) {
    profile->failed = 1;
    return;
  }
  profile->failures = all;
  all[profile->failure_count] = *failure;
  all[profile->failure_count].entry = entry;
  profile->failure_count++;
}

void sunTimerWarningsWithFailures(sunTimerProfile* profile, sunTimerFacts* facts,
                                  const sunTimerProfile* from) {
  sunTimerFactsCopy(profile, facts, &from->warnings);
  for (int i = 0; i < from->failure_count; i++) {
    const sunTimerFailure* failure = &from->failures[i];
    char line[128];
    snprintf(line, sizeof line, "solver failures: %.64s returned %d", failure->entry,
             failure->flag);
    sunTimerFactAdd(profile, facts, line, (double)failure->count);
  }
}
