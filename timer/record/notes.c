/* What the user and the probes say about the run. */
#include "notes.h"

#include <errno.h>
#include <string.h>

#include "../probe.h"
#include "../system/threads.h"
#include "dictionary.h"
#include "warnings.h"

enum { MAX_FACTS = 1024, MAX_COMPONENT_NAMES = 1 << 24, MAX_TOPOLOGIES = 64 };

static sunTimerLabelObserver label_observer;

/* Under the state lock. */
static sunTimerDictionary labels, values, component_names, missing, probe_kinds, releases;
static sunTimerJacobianCheck jacobian_check;
static sunTimerProfile grids; /* only its topologies, each with one place */

static int note(sunTimerDictionary* dictionary, const char* key, const char* text, double value,
                int limit) {
  if (!key || !*key) return SUNTIMER_ERR_ARGUMENT;
  sunTimerLock(SUNTIMER_LOCK_STATE);
  const int index = sunTimerDictionarySet(dictionary, key, text, value, limit);
  sunTimerUnlock(SUNTIMER_LOCK_STATE);
  if (index == SUNTIMER_ERR_LIMIT) sunTimerWarn(SUNTIMER_WARN_NOTES);
  return index < 0 ? index : SUNTIMER_SUCCESS;
}

void sunTimerObserveLabels(sunTimerLabelObserver observer) { label_observer = observer; }

int SUNTimer_SetLabel(const char* key, const char* text) {
  if (label_observer && key && text) label_observer(key, text);
  return text ? note(&labels, key, text, 0, MAX_FACTS) : SUNTIMER_ERR_ARGUMENT;
}

int SUNTimer_SetValue(const char* key, double value) {
  return note(&values, key, NULL, value, MAX_FACTS);
}

int SUNTimer_SetComponentName(long long index, const char* name) {
  char key[24];
  if (index < 0 || !name || !*name) return SUNTIMER_ERR_ARGUMENT;
  (void)snprintf(key, sizeof key, "%lld", index);
  return note(&component_names, key, name, 0, MAX_COMPONENT_NAMES);
}

const char* sunTimerComponentName(long long index) {
  char key[24];
  (void)snprintf(key, sizeof key, "%lld", index);
  const int at = sunTimerDictionaryFind(&component_names, key);
  return at < 0 ? NULL : component_names.facts.items[at].text;
}

int SUNTimer_AddTopology(const char* name, int ndims, const int* sizes, const int* periodic,
                         const int* coords) {
  if (!name || !*name || ndims < 1 || !sizes || !coords) return SUNTIMER_ERR_ARGUMENT;
  for (int i = 0; i < ndims; i++) {
    if (coords[i] < 0 || coords[i] >= sizes[i]) return SUNTIMER_ERR_ARGUMENT;
  }
  const int saved = errno;
  int status = SUNTIMER_ERR_LIMIT;
  sunTimerLock(SUNTIMER_LOCK_STATE);
  if (strlen(name) <= SUNTIMER_MAX_NAME && grids.topology_count < MAX_TOPOLOGIES) {
    grids.failed = 0;
    name = sunTimerProfileString(&grids, name);
    if (!grids.failed) sunTimerProfilePlace(&grids, name, ndims, sizes, periodic, 0, coords);
    status = grids.failed ? SUNTIMER_ERR_MEMORY : SUNTIMER_SUCCESS;
  }
  sunTimerUnlock(SUNTIMER_LOCK_STATE);
  if (status == SUNTIMER_ERR_LIMIT) sunTimerWarn(SUNTIMER_WARN_NOTES);
  errno = saved;
  return status;
}

int sunTimerNotePackage(const sunTimerPackage* package) {
  int noted = !package->probes || note(&probe_kinds, package->probes, NULL, 0, MAX_FACTS) == 0;
  if (package->release) noted &= note(&releases, package->release, NULL, 0, MAX_FACTS) == 0;
  for (const char* const* name = package->missing; name && *name; name++)
    noted &= note(&missing, *name, NULL, 0, MAX_FACTS) == 0;
  return noted;
}

void SUNTimer_ProbeJacobianCheck(const sunTimerJacobianCheck* check) {
  sunTimerLock(SUNTIMER_LOCK_STATE);
  jacobian_check = *check;
  sunTimerUnlock(SUNTIMER_LOCK_STATE);
}

/* One process may hold solvers of several releases, and none of them need be this module's. */
static void copyReleases(sunTimerProfile* profile) {
  char text[128] = "";
  for (int i = 0; i < releases.facts.count; i++) {
    const size_t used = strlen(text);
    (void)snprintf(text + used, sizeof text - used, "%s%s", i ? ", " : "",
                   releases.facts.items[i].key);
  }
  if (*text) sunTimerFactSetText(profile, &profile->meta, "sundials_version", text);
}

void sunTimerNotesCopy(sunTimerProfile* profile, int rank) {
  copyReleases(profile);
  const sunTimerFacts* kinds = &probe_kinds.facts;
  if (kinds->count) {
    sunTimerFactSetText(profile, &profile->meta, "probes",
                        kinds->count > 1 ? "mixed" : kinds->items[0].key);
  }
  for (int i = 0; i < missing.facts.count; i++)
    sunTimerProfileMiss(profile, missing.facts.items[i].key);
  profile->jacobian_check = jacobian_check;
  sunTimerFactsCopy(profile, &profile->labels, &labels.facts);
  sunTimerFactsCopy(profile, &profile->values, &values.facts);
  for (int i = 0; i < grids.topology_count; i++) {
    const sunTimerTopology* grid = &grids.topologies[i];
    if (!grid->place_count) continue;
    sunTimerProfilePlace(profile, grid->name, grid->ndims, grid->sizes, grid->periodic, rank,
                         grid->places + 1);
  }
}
