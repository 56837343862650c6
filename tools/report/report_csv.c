/* A profile as CSV. docs/command.md describes the columns. */
#include <math.h>
#include <stdlib.h>

#include "command.h"
#include "csv.h"
#include "profile/summary.h"
#include "report_csv.h"

static void putKey(const char* kind, const char* within, const char* name, FILE* stream) {
  fprintf(stream, "%s,", kind);
  putCsvText(within, stream);
  putc(',', stream);
  putCsvText(name, stream);
}

static void putTimes(long long calls, double seconds, double self_seconds, double whole,
                     FILE* stream) {
  fprintf(stream, ",%lld", calls);
  putCsvNumber(seconds, stream);
  putCsvNumber(self_seconds, stream);
  putCsvNumber(whole > 0 ? seconds / whole : NAN, stream);
  fputs(",\n", stream);
}

static void putFacts(const char* kind, const char* within, const sunTimerFacts* facts,
                     FILE* stream) {
  sunTimerFact* sorted = need(sunTimerFactsSorted(facts));
  for (const sunTimerFact* fact = sorted; fact < sorted + facts->count; fact++) {
    putKey(kind, within, fact->key, stream);
    fputs(",,,,,", stream);
    if (fact->text) {
      putCsvText(fact->text, stream);
    } else {
      fprintf(stream, "%.15g", fact->value);
      if (fact->max > fact->value) fprintf(stream, " to %.15g", fact->max);
    }
    putc('\n', stream);
  }
  free(sorted);
}

/* The names from the root down to this path, joined by slashes; "" for -1. */
static char* pathName(const sunTimerSummary* summary, int index) {
  if (index < 0) return formatted("%s", "");
  const sunTimerPath* path = &summary->paths[index];
  char* name = pathName(summary, path->parent);
  append(&name, "%s%s", path->parent < 0 ? "" : "/", path->name);
  return name;
}

static char* solverName(const sunTimerSolver* solver) {
  return formatted("%s %s %s+%s", solver->package, solver->method, solver->linear_solver,
                   solver->preconditioner);
}

static void putSolver(const sunTimerSolver* solver, FILE* stream) {
  char* name = solverName(solver);
  putFacts("setting", name, &solver->settings, stream);
  putFacts("counter", name, &solver->counters, stream);
  for (int i = 0; i < SUNTIMER_CAUSE_COUNT; i++) {
    const sunTimerCost* cost = &solver->rejected[i];
    if (!cost->count) continue;
    putKey("rejected", name, sunTimerCauses[i].name, stream);
    fprintf(stream, ",%lld,%.15g,,,\n", cost->count, cost->seconds);
  }
  free(name);
}

static void putFailure(const sunTimerProfile* profile, const sunTimerFailure* failure,
                       FILE* stream) {
  char* solver = failure->solver < 0 ? NULL : solverName(&profile->solvers[failure->solver]);
  putKey("failure", solver ? solver : "", failure->entry, stream);
  fprintf(stream, ",%lld,,,,%d\n", failure->count, failure->flag);
  free(solver);
}

static void putFunctions(const sunTimerProfile* profile, FILE* stream) {
  double sampled = 0;
  for (int i = 0; i < profile->function_count; i++) sampled += profile->functions[i].self_seconds;
  for (int i = 0; i < profile->function_count; i++) {
    const sunTimerSampledFunction* function = &profile->functions[i];
    char* within = formatted("%s/%s", sunTimerStackPlaces[function->place], function->object);
    putKey("function", within, function->name, stream);
    fprintf(stream, ",,%.15g,%.15g,%.15g,\n", function->seconds, function->self_seconds,
            sampled > 0 ? function->seconds / sampled : 0);
    free(within);
  }
}

int writeReportCsv(const sunTimerProfile* profile, FILE* stream) {
  sunTimerSummary* summary = need(sunTimerSummaryCreate(profile));
  fputs("kind,within,name,calls,seconds,self_seconds,share,value\n", stream);
  fprintf(stream, "wall,,wall time,,%.15g,,,\n", profile->wall_seconds);
  for (int i = 0; i < summary->timer_count; i++) {
    const sunTimerTotal* timer = &summary->timers[i];
    putKey("timer", "", timer->name, stream);
    putTimes(timer->calls, timer->seconds, timer->self_seconds, summary->seconds, stream);
  }
  for (int i = 0; i < summary->path_count; i++) {
    const sunTimerPath* path = &summary->paths[i];
    char* parent = pathName(summary, path->parent);
    putKey("path", parent, path->name, stream);
    putTimes(path->calls, path->seconds, path->self_seconds, summary->seconds, stream);
    free(parent);
  }
  for (int i = 0; i < profile->solver_count; i++) putSolver(&profile->solvers[i], stream);
  for (int i = 0; i < profile->failure_count; i++)
    putFailure(profile, &profile->failures[i], stream);
  putFunctions(profile, stream);
  putFacts("label", "", &profile->labels, stream);
  putFacts("value", "", &profile->values, stream);
  putFacts("warning", "", &profile->warnings, stream);
  putFacts("meta", "", &profile->meta, stream);
  sunTimerSummaryFree(summary);
  return SUNTIMER_SUCCESS;
}
