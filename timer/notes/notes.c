/* What the user and the probes say about the run. */
#include "notes.h"

#include <errno.h>
#include <string.h>

#include "../status.h"
#include "../system/locks.h"
#include "warnings.h"

enum { MAX_FACTS = 1024, MAX_COMPONENT_NAMES = 1 << 24, MAX_TOPOLOGIES = 64 };

static sunTimerLabelObserver label_observer;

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

int sunTimerNoteLabel(const char* key, const char* text) {
  if (label_observer && key && text) label_observer(key, text);
  return text ? note(&sunTimerNotes.labels, key, text, 0, MAX_FACTS) : SUNTIMER_ERR_ARGUMENT;
}

int sunTimerNoteValue(const char* key, double value) {
  return note(&sunTimerNotes.values, key, NULL, value, MAX_FACTS);
}

int sunTimerNoteComponentName(long long index, const char* name) {
  char key[24];
  (void)snprintf(key, sizeof key, "%lld", index);
  return note(&sunTimerNotes.component_names, key, name, 0, MAX_COMPONENT_NAMES);
}

const char* sunTimerComponentName(const sunTimerNotebook* notebook, long long index) {
  char key[24];
  (void)snprintf(key, sizeof key, "%lld", index);
  const int at = sunTimerDictionaryFind(&notebook->component_names, key);
  return at < 0 ? NULL : notebook->component_names.facts.items[at].text;
}

int sunTimerNoteTopology(const char* name, int ndims, const int* sizes, const int* periodic,
                         const int* coords) {
  const int saved = errno;
  sunTimerProfile* grids = &sunTimerNotes.grids;
  int status = SUNTIMER_ERR_LIMIT;
  sunTimerLock(SUNTIMER_LOCK_STATE);
  if (strlen(name) <= SUNTIMER_MAX_NAME && ndims <= SUNTIMER_MAX_DIMENSIONS &&
      grids->topology_count < MAX_TOPOLOGIES) {
    grids->failed = 0;
    name = sunTimerProfileString(grids, name);
    if (!grids->failed) sunTimerProfilePlace(grids, name, ndims, sizes, periodic, 0, coords);
    status = grids->failed ? SUNTIMER_ERR_MEMORY : SUNTIMER_SUCCESS;
  }
  sunTimerUnlock(SUNTIMER_LOCK_STATE);
  if (status == SUNTIMER_ERR_LIMIT) sunTimerWarn(SUNTIMER_WARN_NOTES);
  errno = saved;
  return status;
}

int sunTimerNotePackage(const sunTimerPackage* package) {
  int noted = !package->probes ||
              note(&sunTimerNotes.probe_kinds, package->probes, NULL, 0, MAX_FACTS) == 0;
  if (package->release)
    noted &= note(&sunTimerNotes.releases, package->release, NULL, 0, MAX_FACTS) == 0;
  for (const char* const* name = package->missing; name && *name; name++)
    noted &= note(&sunTimerNotes.missing, *name, NULL, 1, MAX_FACTS) == 0;
  return noted;
}

void sunTimerNoteUnusedCallback(const char* name) {
  (void)note(&sunTimerNotes.unused_callbacks, name, NULL, 1, MAX_FACTS);
}

void sunTimerNoteLeftAlone(const char* solver_and_cause) {
  (void)note(&sunTimerNotes.left_alone, solver_and_cause, NULL, 1, MAX_FACTS);
}

void sunTimerNoteJacobianCheck(const sunTimerJacobianCheck* check) {
  sunTimerLock(SUNTIMER_LOCK_STATE);
  sunTimerNotes.jacobian_check = *check;
  sunTimerUnlock(SUNTIMER_LOCK_STATE);
}

/* One process may hold solvers of several releases, and none of them need be this module's. */
static void copyReleases(const sunTimerFacts* releases, sunTimerProfile* profile) {
  char text[128] = "";
  for (int i = 0; i < releases->count; i++) {
    const size_t used = strlen(text);
    (void)snprintf(text + used, sizeof text - used, "%s%s", i ? ", " : "", releases->items[i].key);
  }
  if (*text) sunTimerFactSetText(profile, &profile->meta, "sundials_version", text);
}

void sunTimerNotesCopy(const sunTimerNotebook* notebook, sunTimerProfile* profile, int rank) {
  copyReleases(&notebook->releases.facts, profile);
  const sunTimerFacts* kinds = &notebook->probe_kinds.facts;
  if (kinds->count) {
    sunTimerFactSetText(profile, &profile->meta, "probes",
                        kinds->count > 1 ? "mixed" : kinds->items[0].key);
  }
  if (notebook->is_in_python) sunTimerFactSetText(profile, &profile->meta, "interpreter", "python");
  profile->jacobian_check = notebook->jacobian_check;
  sunTimerFactsCopy(profile, &profile->missing, &notebook->missing.facts);
  sunTimerFactsCopy(profile, &profile->unused_callbacks, &notebook->unused_callbacks.facts);
  sunTimerFactsCopy(profile, &profile->left_alone, &notebook->left_alone.facts);
  sunTimerFactsCopy(profile, &profile->labels, &notebook->labels.facts);
  sunTimerFactsCopy(profile, &profile->values, &notebook->values.facts);
  for (int i = 0; i < notebook->grids.topology_count; i++) {
    const sunTimerTopology* grid = &notebook->grids.topologies[i];
    if (!grid->place_count) continue;
    sunTimerProfilePlace(profile, grid->name, grid->sizes.count, grid->sizes.values,
                         grid->periodic.values, rank, grid->places->coords.values);
  }
}
