/* Copies another process's notebook. */
#include "notebook_copy.h"

#include <stdio.h>
#include <string.h>

#include "notes/ids.h"

enum { MAX_FAILURE_COUNTS = 4096 };

static int isWithin(long long value, long long most) { return value >= 0 && value <= most; }

/* A text that is replaced is freed, so the list must be the same afterwards. */
static void copyFacts(Remote* remote, sunTimerFacts* facts) {
  const size_t count = (size_t)facts->count, size = sizeof *facts->items;
  const sunTimerFact* address = facts->items;
  const sunTimerFact* before = count ? copyRemote(remote, address, count, size) : NULL;
  sunTimerFact* items = count ? copyRemote(remote, address, count, size) : NULL;
  *facts = (sunTimerFacts){.items = items, .count = facts->count};
  for (size_t i = 0; before && items && i < count; i++) {
    items[i].key = copyRemoteText(remote, before[i].key);
    items[i].text = before[i].text ? copyRemoteText(remote, before[i].text) : NULL;
  }
  const sunTimerFact* after = count ? copyRemote(remote, address, count, size) : NULL;
  for (size_t i = 0; before && after && i < count; i++)
    expectRemote(remote, before[i].key == after[i].key && before[i].text == after[i].text);
}

static void copyGrids(Remote* remote, sunTimerProfile* grids) {
  if (!grids->topology_count) return;
  grids->topologies = copyRemote(remote, grids->topologies, (size_t)grids->topology_count,
                                 sizeof *grids->topologies);
  for (int i = 0; grids->topologies && i < grids->topology_count; i++) {
    sunTimerTopology* grid = &grids->topologies[i];
    if (!grid->place_count) continue;
    expectRemote(remote, isWithin(grid->sizes.count, SUNTIMER_MAX_DIMENSIONS));
    grid->name = copyRemoteText(remote, grid->name);
    grid->places = copyRemote(remote, grid->places, 1, sizeof *grid->places);
  }
}

static void copyFailures(Remote* remote, Addresses* logs, sunTimerNotebook* notebook) {
  sunTimerFailureCount** link = &notebook->failures;
  for (int i = 0; *link && expectRemote(remote, i < MAX_FAILURE_COUNTS); i++) {
    sunTimerFailureCount* count = copyRemote(remote, *link, 1, sizeof *count);
    if (!count) return;
    sunTimerFailedCall* call = count->calls;
    const struct sunTimerLog* log = copyAt(logs, call->log);
    expectRemote(remote, (log || !call->log) && isNamedId(notebook, call->entry));
    call->log = log;
    *link = count;
    link = &count->next;
  }
}

static void checkWarnings(Remote* remote, const sunTimerNotebook* notebook) {
  for (int kind = 0; kind < SUNTIMER_WARN_COUNT; kind++) {
    const sunTimerWarningTally* tally = &notebook->warnings[kind];
    if (!expectRemote(remote, isWithin(tally->named, SUNTIMER_MAX_WARNED))) return;
    for (int i = 0; kind < SUNTIMER_WARN_BAD_ID && i < tally->named; i++)
      expectRemote(remote, isNamedId(notebook, tally->ids[i]));
  }
}

int isNamedId(const sunTimerNotebook* notebook, int id) {
  if (id >= SUNTIMER_FIRST_NAMED) return id - SUNTIMER_FIRST_NAMED < notebook->names.facts.count;
  return id >= 0 && id < sunTimerBuiltinId(SUNTIMER_BUILTIN_COUNT);
}

void copyNotebook(Remote* remote, const sunTimerNotebook* address, Addresses* logs,
                  sunTimerNotebook* notebook, sunTimerDictionary* component_names) {
  sunTimerDictionary* const dictionaries[] = {&notebook->names,
                                              &notebook->labels,
                                              &notebook->values,
                                              &notebook->missing,
                                              &notebook->probe_kinds,
                                              &notebook->releases,
                                              &notebook->unused_callbacks,
                                              &notebook->left_alone};
  readRemote(remote, address, notebook, sizeof *notebook);
  *component_names = notebook->component_names;
  notebook->component_names = (sunTimerDictionary){0};
  for (size_t i = 0; i < sizeof dictionaries / sizeof(sunTimerDictionary*); i++)
    copyFacts(remote, &dictionaries[i]->facts);
  copyGrids(remote, &notebook->grids);
  copyFailures(remote, logs, notebook);
  checkWarnings(remote, notebook);
  const sunTimerJacobianCheck* check = &notebook->jacobian_check;
  expectRemote(remote, isWithin(check->entry_count, SUNTIMER_MAX_MISFITS) &&
                           isWithin(check->verdict, SUNTIMER_JACOBIAN_VERDICT_COUNT - 1) &&
                           isWithin(check->product, 1) &&
                           memchr(check->package, '\0', sizeof check->package));
}

/* As sunTimerComponentName does it. */
static const char* componentName(Remote* remote, const sunTimerDictionary* names, long long index) {
  char key[24];
  snprintf(key, sizeof key, "%lld", index);
  for (size_t i = 0; i < names->capacity; i++) {
    const size_t at = (sunTimerHash(key) + i) & (names->capacity - 1);
    int slot = 0;
    sunTimerFact fact;
    readRemote(remote, &names->slots[at], &slot, sizeof slot);
    if (!slot || !readRemote(remote, &names->facts.items[slot - 1], &fact, sizeof fact)) break;
    const char* found = copyRemoteText(remote, fact.key);
    if (found && !strcmp(found, key)) return copyRemoteText(remote, fact.text);
  }
  return NULL;
}

static void nameLines(Remote* remote, const sunTimerDictionary* names, sunTimerProfile* profile,
                      sunTimerFullLines* full) {
  for (sunTimerLine* line = full->lines; line < full->lines + full->count; line++)
    line->name = sunTimerProfileString(profile, componentName(remote, names, line->index));
}

void nameComponents(Remote* remote, const sunTimerDictionary* names, sunTimerProfile* profile) {
  for (int s = 0; s < profile->solver_count; s++) {
    sunTimerSolver* solver = &profile->solvers[s];
    nameLines(remote, names, profile, &solver->pattern.full_rows);
    nameLines(remote, names, profile, &solver->pattern.full_columns);
    for (int i = 0; i < solver->component_count; i++) {
      sunTimerComponent* component = &solver->components[i];
      component->name =
          sunTimerProfileString(profile, componentName(remote, names, component->index));
    }
    for (sunTimerSign* sign = solver->signs; sign < solver->signs + SUNTIMER_SIGN_COUNT; sign++) {
      if (!sign->count) continue;
      sign->name = sunTimerProfileString(profile, componentName(remote, names, sign->component));
    }
  }
}
