/* A profile's failed solves. */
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
