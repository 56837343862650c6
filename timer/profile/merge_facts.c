/* Merges those members of a run for which members.h has no rule, but for trees and solvers. */
#include "merge_facts.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static const char mixed[] = "mixed";
static const char missing[] = "ranks that are missing";
static const char seldom_seen[] = "ranks that are missing from some executions";

static int agree(const sunTimerFact* a, const sunTimerFact* b) {
  if (a->text || b->text) return a->text && b->text && strcmp(a->text, b->text) == 0;
  return a->value == b->value || (isnan(a->value) && isnan(b->value));
}

/* Takes over a fact whose key is new. Returns the older fact if the two disagree, else NULL. */
static const sunTimerFact* rivalOf(sunTimerProfile* merged, sunTimerFacts* facts,
                                   sunTimerFact fact) {
  const sunTimerFact* old = sunTimerFactFind(facts, fact.key);
  if (!old) sunTimerFactSet(merged, facts, fact);
  return old && !agree(old, &fact) ? old : NULL;
}

static void warnOf(sunTimerProfile* merged, const char* what, const char* key) {
  char line[4 * SUNTIMER_MAX_NAME + 128];
  snprintf(line, sizeof line, "%s: %s", what, key);
  sunTimerFactSetValue(merged, &merged->warnings, line, 1);
}

static int isCpu(const sunTimerFact* clock) { return clock->text && !strcmp(clock->text, "cpu"); }

/* The host, command, date and process id stay those of the lowest rank's first execution. */
static void addMeta(sunTimerProfile* merged, const sunTimerFact* fact) {
  const sunTimerFact* old = rivalOf(merged, &merged->meta, *fact);
  if (!old) return;
  if (strcmp(fact->key, "ranks") == 0) {
    warnOf(merged, "merged runs disagree on", "the number of ranks");
    sunTimerFactSetValue(merged, &merged->meta, fact->key, fmax(old->value, fact->value));
  } else if (strcmp(fact->key, "clock") == 0) {
    if (isCpu(old) || isCpu(fact)) warnOf(merged, "merged runs disagree on", "CPU or wall time");
    sunTimerFactSetText(merged, &merged->meta, fact->key, mixed);
  } else if (strcmp(fact->key, "sundials_version") == 0) {
    warnOf(merged, "merged runs disagree on", "the release of SUNDIALS");
    sunTimerFactSetText(merged, &merged->meta, fact->key, mixed);
  }
}

/* A script that only times regions, while its workers solve, has no say in release or probes. */
static int hasSundials(const sunTimerProfile* part) {
  return part->solver_count ||
         strcmp(sunTimerFactText(&part->meta, "sundials_version"), "none") != 0;
}

/* A part that does not name its probes has patched ones. */
static void addProbes(sunTimerProfile* merged, const sunTimerProfile* part) {
  const char* probes = sunTimerFactText(&part->meta, "probes");
  const sunTimerFact fact = {.key = "probes", .text = *probes ? probes : "patched"};
  if (rivalOf(merged, &merged->meta, fact)) {
    sunTimerFactSetText(merged, &merged->meta, fact.key, mixed);
  }
}

static void addLabel(sunTimerProfile* merged, const sunTimerFact* fact) {
  if (!rivalOf(merged, &merged->labels, *fact)) return;
  warnOf(merged, "merged runs disagree on a label", fact->key);
  sunTimerFactSetText(merged, &merged->labels, fact->key, mixed);
}

/* A value is most often an error, of which the worst must not get lost. */
static void addValue(sunTimerProfile* merged, const sunTimerFact* fact) {
  const sunTimerFact* old = rivalOf(merged, &merged->values, *fact);
  if (!old) return;
  warnOf(merged, "merged runs disagree on a value, and the largest is shown", fact->key);
  if (isnan(fact->value) || (!isnan(old->value) && fact->value > old->value)) {
    sunTimerFactSetValue(merged, &merged->values, fact->key, fact->value);
  }
}

static void addTopology(sunTimerProfile* merged, const sunTimerTopology* topology) {
  for (int i = 0; i < topology->place_count; i++) {
    sunTimerProfilePlace(merged, topology->name, topology->sizes.count, topology->sizes.values,
                         topology->periodic.values, topology->places[i].rank,
                         topology->places[i].coords.values);
  }
}

void sunTimerMergeFacts(sunTimerProfile* merged, const sunTimerProfile* part) {
  for (int i = 0; i < part->meta.count; i++) {
    const sunTimerFact* fact = &part->meta.items[i];
    if (hasSundials(part) || strcmp(fact->key, "sundials_version") != 0) addMeta(merged, fact);
  }
  if (hasSundials(part)) addProbes(merged, part);
  sunTimerJacobianCheckAdd(&merged->jacobian_check, &part->jacobian_check);
  for (int i = 0; i < part->labels.count; i++) addLabel(merged, &part->labels.items[i]);
  for (int i = 0; i < part->values.count; i++) addValue(merged, &part->values.items[i]);
  for (int i = 0; i < part->topology_count; i++) addTopology(merged, &part->topologies[i]);
  for (int i = 0; i < part->warnings.count; i++) {
    /* What an earlier merge missed may have come with another part. */
    const sunTimerFact* warning = &part->warnings.items[i];
    if (strcmp(warning->key, missing) == 0) continue;
    sunTimerFactAdd(merged, &merged->warnings, warning->key, warning->value);
  }
}

void sunTimerMergeNoteRanks(sunTimerProfile* merged, int present, int seldom) {
  const double absent = sunTimerFactValue(&merged->meta, "ranks") - present;
  if (absent > 0) sunTimerFactSetValue(merged, &merged->warnings, missing, absent);
  if (seldom > 0) sunTimerFactAdd(merged, &merged->warnings, seldom_seen, seldom);
}
