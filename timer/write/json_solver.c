/* Prints the run file's members about solvers. */
#include "json_solver.h"

#include <math.h>
#include <stdlib.h>

#include "../status.h"
#include "findings.h"
#include "json_values.h"

static void putInterval(const sunTimerInterval* interval, FILE* stream) {
  sunTimerJsonNumber("\n    {\"t_begin\": ", interval->t_begin, stream);
  sunTimerJsonNumber(", \"t_end\": ", interval->t_end, stream);
  fprintf(stream, ", \"steps\": %lld, \"rejections\": %lld", interval->steps, interval->rejections);
  sunTimerJsonNumber(", \"seconds\": ", interval->seconds, stream);
  for (int i = 0; i < SUNTIMER_SPLIT_COUNT; i++) {
    sunTimerJsonString(i ? ", " : ", \"split\": {", sunTimerBuiltins[i].name, stream);
    sunTimerJsonNumber(": ", interval->split[i], stream);
  }
  sunTimerJsonNumber("}, \"h_min\": ", interval->h_min, stream);
  sunTimerJsonNumber(", \"h_max\": ", interval->h_max, stream);
  sunTimerJsonNumber(
      ", \"order\": ", interval->steps ? interval->order_sum / (double)interval->steps : 0, stream);
  putc('}', stream);
}

/* Starts a solver's member, unless it is empty because the probes could not record it. */
static int begin(const sunTimerProfile* profile, const char* member, long long count,
                 FILE* stream) {
  if (!count && sunTimerFactFind(&profile->missing, member)) return 0;
  fprintf(stream, ",\n   \"%s\": ", member);
  return 1;
}

static void putLosses(const sunTimerProfile* profile, const sunTimerSolver* solver, FILE* stream) {
  long long rejections = 0;
  for (int i = 0; i < SUNTIMER_CAUSE_COUNT; i++) rejections += solver->rejected[i].count;
  if (begin(profile, "rejected", rejections, stream)) {
    for (int i = 0; i < SUNTIMER_CAUSE_COUNT; i++) {
      sunTimerJsonString(i ? ", " : "{", sunTimerCauses[i].name, stream);
      fprintf(stream, ": {\"attempts\": %lld", solver->rejected[i].count);
      sunTimerJsonNumber(", \"seconds\": ", solver->rejected[i].seconds, stream);
      putc('}', stream);
    }
    putc('}', stream);
  }
  if (begin(profile, "restarts", solver->restarts.count, stream)) {
    fprintf(stream, "{\"count\": %lld, \"steps\": %lld", solver->restarts.count,
            solver->restart_steps);
    sunTimerJsonNumber(", \"seconds\": ", solver->restarts.seconds, stream);
    putc('}', stream);
  }
}

static void putTimeline(const sunTimerTimeline* timeline, FILE* stream) {
  putc('[', stream);
  for (int i = 0; i < timeline->count; i++) {
    fputs(sunTimerJsonComma(i), stream);
    putInterval(&timeline->intervals[i], stream);
  }
  putc(']', stream);
}

static void putComponents(const sunTimerSolver* solver, FILE* stream) {
  putc('[', stream);
  for (int i = 0; i < solver->component_count; i++) {
    const sunTimerComponent* component = &solver->components[i];
    fprintf(stream, "%s\n    {\"index\": %lld, \"rank\": %d, \"count\": %lld", sunTimerJsonComma(i),
            component->index, component->rank, component->count);
    if (component->name) sunTimerJsonString(", \"name\": ", component->name, stream);
    putc('}', stream);
  }
  putc(']', stream);
}

static void putSigns(const sunTimerSign* signs, FILE* stream) {
  int shown = 0;
  for (int i = 0; i < SUNTIMER_SIGN_COUNT; i++) {
    const sunTimerSign* sign = &signs[i];
    if (!sign->count) continue;
    sunTimerJsonString(shown++ ? ",\n    " : ",\n   \"evidence\": {\n    ", sunTimerSignNames[i],
                       stream);
    fprintf(stream, ": {\"count\": %lld", sign->count);
    sunTimerJsonKnown(", \"t\": ", sign->t, stream);
    if (sign->component >= 0) fprintf(stream, ", \"component\": %lld", sign->component);
    fprintf(stream, ", \"rank\": %d, \"lead\": %lld", sign->rank, sign->lead);
    if (sign->name) sunTimerJsonString(", \"name\": ", sign->name, stream);
    sunTimerJsonNumber(", \"value\": ", sign->value, stream);
    putc('}', stream);
  }
  if (shown) putc('}', stream);
}

static void putPattern(const sunTimerPattern* pattern, FILE* stream) {
  fprintf(stream,
          ",\n   \"pattern\": {\"unknowns\": %lld, \"nonzeros\": %lld, \"lower_bandwidth\": %lld, "
          "\"upper_bandwidth\": %lld, \"colours\": %lld, \"density\": [",
          pattern->unknowns, pattern->nonzeros, pattern->lower_bandwidth, pattern->upper_bandwidth,
          pattern->colours);
  for (int row = 0; row < pattern->grid_size; row++) {
    fprintf(stream, "%s\n    \"", sunTimerJsonComma(row));
    for (int column = 0; column < pattern->grid_size; column++) {
      const int density = pattern->density[row][column];
      putc('0' + (density < SUNTIMER_FULL_DENSITY ? density : SUNTIMER_FULL_DENSITY), stream);
    }
    putc('"', stream);
  }
  fputs("]}", stream);
}

static void putSolver(const sunTimerProfile* profile, const sunTimerSolver* solver, FILE* stream) {
  sunTimerJsonString("\n  {\"package\": ", solver->package, stream);
  sunTimerJsonString(", \"method\": ", solver->method, stream);
  sunTimerJsonString(", \"linear_solver\": ", solver->linear_solver, stream);
  sunTimerJsonString(", \"preconditioner\": ", solver->preconditioner, stream);
  sunTimerJsonFacts(",\n   \"settings\": ", &solver->settings, 1, stream);
  sunTimerJsonFacts(",\n   \"counters\": ", &solver->counters, 0, stream);
  putLosses(profile, solver, stream);
  if (begin(profile, "timeline", solver->timeline.count, stream)) {
    putTimeline(&solver->timeline, stream);
  }
  if (begin(profile, "limiting_components", solver->component_count, stream)) {
    putComponents(solver, stream);
  }
  putSigns(solver->signs, stream);
  if (solver->pattern.unknowns) putPattern(&solver->pattern, stream);
  putc('}', stream);
}

static void putFailure(const sunTimerFailure* failure, FILE* stream) {
  const char* name = sunTimerExplainFlag(failure).name;
  sunTimerJsonString("\n  {\"entry\": ", failure->entry, stream);
  if (failure->solver >= 0) fprintf(stream, ", \"solver\": %d", failure->solver);
  fprintf(stream, ", \"flag\": %d", failure->flag);
  if (name) sunTimerJsonString(", \"name\": ", name, stream);
  fprintf(stream, ", \"count\": %lld", failure->count);
  sunTimerJsonKnown(", \"t\": ", failure->t, stream);
  sunTimerJsonKnown(", \"h\": ", failure->h, stream);
  putc('}', stream);
}

static void putJacobianCheck(const sunTimerJacobianCheck* check, FILE* stream) {
  sunTimerJsonString(",\n \"jacobian_check\": {\"package\": ", check->package, stream);
  sunTimerJsonString(", \"of\": ", check->product ? "jtimes" : "jacobian", stream);
  sunTimerJsonString(", \"verdict\": ", sunTimerJacobianVerdicts[check->verdict], stream);
  fprintf(stream, ", \"points\": %lld, \"entries\": [", check->points);
  for (int i = 0; i < check->entry_count; i++) {
    const sunTimerMisfit* entry = &check->entries[i];
    fprintf(stream, "%s\n  {\"row\": %lld", sunTimerJsonComma(i), entry->row);
    if (entry->column >= 0) fprintf(stream, ", \"column\": %lld", entry->column);
    sunTimerJsonNumber(", \"given\": ", entry->given, stream);
    sunTimerJsonNumber(", \"differences\": ", entry->differences, stream);
    sunTimerJsonKnown(", \"t\": ", entry->t, stream);
    putc('}', stream);
  }
  fputs("]}", stream);
}

static void putFinding(const sunTimerFinding* finding, FILE* stream) {
  char text[2 * SUNTIMER_SENTENCE_SIZE + SUNTIMER_COMMAND_SIZE];
  snprintf(text, sizeof text, "%s %s%s%s", finding->evidence, finding->advice,
           *finding->command ? " " : "", finding->command);
  sunTimerJsonString("\n  {\"kind\": ", finding->kind, stream);
  if (finding->solver >= 0) fprintf(stream, ", \"solver\": %d", finding->solver);
  if (finding->component >= 0) fprintf(stream, ", \"component\": %lld", finding->component);
  sunTimerJsonKnown(", \"t\": ", finding->t, stream);
  if (isfinite(finding->ceiling)) sunTimerJsonNumber(", \"ceiling\": ", finding->ceiling, stream);
  sunTimerJsonString(", \"title\": ", finding->title, stream);
  sunTimerJsonString(",\n   \"text\": ", text, stream);
  putc('}', stream);
}

static int putFindings(const sunTimerProfile* profile, const sunTimerSummary* summary,
                       FILE* stream) {
  sunTimerFindings* findings = malloc(sizeof *findings);
  sunTimerBalance* ranks = sunTimerBalanceOfRanks(profile, summary);
  const int status = findings && ranks ? SUNTIMER_SUCCESS : SUNTIMER_ERR_MEMORY;
  if (findings && ranks) {
    sunTimerFind(profile, summary, ranks, findings);
    fputs(",\n \"findings\": [", stream);
    for (int i = 0; i < findings->count; i++) {
      fputs(sunTimerJsonComma(i), stream);
      putFinding(&findings->items[i], stream);
    }
    putc(']', stream);
  }
  sunTimerBalanceFree(ranks);
  free(findings);
  return status;
}

int sunTimerJsonSolvers(const sunTimerProfile* profile, const sunTimerSummary* summary,
                        FILE* stream) {
  fputs(",\n \"solvers\": [", stream);
  for (int i = 0; i < profile->solver_count; i++) {
    fputs(sunTimerJsonComma(i), stream);
    putSolver(profile, &profile->solvers[i], stream);
  }
  fputs("],\n \"failures\": [", stream);
  for (int i = 0; i < profile->failure_count; i++) {
    fputs(sunTimerJsonComma(i), stream);
    putFailure(&profile->failures[i], stream);
  }
  putc(']', stream);
  if (profile->jacobian_check.verdict) putJacobianCheck(&profile->jacobian_check, stream);
  return putFindings(profile, summary, stream);
}
