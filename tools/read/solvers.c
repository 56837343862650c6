/* Reads a run file's solvers. */
#include <math.h>

#include "command.h"
#include "members.h"

enum { MAX_SOLVERS = 1024, MAX_ORDER = 1000 };

static void readInterval(Reader* reader, const json_t* object, sunTimerInterval* interval) {
  interval->t_begin = getReal(reader, object, "t_begin");
  interval->t_end = getReal(reader, object, "t_end");
  interval->steps = getCount(reader, object, "steps");
  interval->rejections = getCount(reader, object, "rejections");
  interval->seconds = getSeconds(reader, object, "seconds");
  const json_t* split = getObject(reader, object, "split");
  for (int i = 0; i < SUNTIMER_SPLIT_COUNT; i++)
    interval->split[i] = getSeconds(reader, split, sunTimerBuiltins[i].name);
  interval->h_min = getReal(reader, object, "h_min");
  interval->h_max = getReal(reader, object, "h_max");
  double order = getReal(reader, object, "order");
  interval->order_sum = order * (double)interval->steps;

  if (!isfinite(interval->t_begin) || !isfinite(interval->t_end) ||
      interval->t_begin > interval->t_end)
    refuse(reader, "timeline", "has an interval that is not finite, or ends before it begins");
  if (!(interval->h_min >= 0 && interval->h_max >= 0))
    refuse(reader, "timeline", "has a step size that is negative or not a number");
  if (!(order >= 0 && order <= MAX_ORDER)) refuse(reader, "order", "must be from 0 to 1000");
}

static void readTimeline(Reader* reader, const json_t* object, sunTimerTimeline* timeline) {
  const json_t* intervals = getArray(reader, object, "timeline", SUNTIMER_MAX_INTERVALS);
  for (size_t i = 0; i < json_array_size(intervals); i++) {
    sunTimerInterval* interval = &timeline->intervals[timeline->count++];
    readInterval(reader, asObject(reader, json_array_get(intervals, i), "timeline"), interval);
    if (i > 0 && interval->t_begin < interval[-1].t_end)
      refuse(reader, "timeline", "has intervals that overlap or are out of order");
  }
}

static void readComponents(Reader* reader, const json_t* object, sunTimerSolver* solver) {
  static const char key[] = "limiting_components";
  const json_t* components = getArray(reader, object, key, SUNTIMER_MAX_COMPONENTS);
  for (size_t i = 0; i < json_array_size(components); i++) {
    const json_t* item = asObject(reader, json_array_get(components, i), key);
    sunTimerComponent component = {.index = getCount(reader, item, "index")};
    component.rank = getIndex(reader, item, "rank");
    component.count = getCount(reader, item, "count");
    component.name = getText(reader, item, "name", NULL);
    sunTimerSolverAddComponent(reader->profile, solver, &component);
  }
}

static void readSigns(Reader* reader, const json_t* object, sunTimerSign* signs) {
  const json_t* evidence = getObject(reader, object, "evidence");
  for (int i = 0; i < SUNTIMER_SIGN_COUNT; i++) {
    const json_t* item = getObject(reader, evidence, sunTimerSignNames[i]);
    sunTimerSign* sign = &signs[i];
    sign->count = getCount(reader, item, "count");
    sign->t = getKnown(reader, item, "t");
    sign->component = getPlace(reader, item, "component");
    sign->lead = getCount(reader, item, "lead");
    sign->value = getReal(reader, item, "value");
    sign->rank = getIndex(reader, item, "rank");
    sign->name = sunTimerProfileString(reader->profile, getText(reader, item, "name", NULL));
  }
}

static void readSolver(Reader* reader, const json_t* object) {
  int count = reader->profile->solver_count;
  required(reader, object, "package");
  sunTimerSolver* solver = need(sunTimerProfileSolver(
      reader->profile, getText(reader, object, "package", ""),
      getText(reader, object, "method", "none"), getText(reader, object, "linear_solver", "none"),
      getText(reader, object, "preconditioner", "none")));
  if (reader->profile->solver_count == count)
    refuse(reader, "package", "and the rest of the configuration repeat an earlier solver's");
  if (reader->error) return;

  getFacts(reader, object, "settings", FACTS_RANGES, &solver->settings);
  getFacts(reader, object, "counters", FACTS_COUNTS, &solver->counters);
  const json_t* rejected = getObject(reader, object, "rejected");
  for (int i = 0; i < SUNTIMER_CAUSE_COUNT; i++) {
    const json_t* cause = getObject(reader, rejected, sunTimerCauses[i].name);
    solver->rejected[i].count = getCount(reader, cause, "attempts");
    solver->rejected[i].seconds = getSeconds(reader, cause, "seconds");
  }
  const json_t* restarts = getObject(reader, object, "restarts");
  solver->restarts.count = getCount(reader, restarts, "count");
  solver->restarts.seconds = getSeconds(reader, restarts, "seconds");
  solver->restart_steps = getCount(reader, restarts, "steps");
  readTimeline(reader, object, &solver->timeline);
  readComponents(reader, object, solver);
  readSigns(reader, object, solver->signs);
  readPattern(reader, object, &solver->pattern);
}

void readSolvers(Reader* reader, const json_t* run) {
  const json_t* solvers = getArray(reader, run, "solvers", MAX_SOLVERS);
  reader->part = "solvers";
  for (size_t i = 0; i < json_array_size(solvers) && !reader->error; i++) {
    reader->index = i;
    readSolver(reader, asObject(reader, json_array_get(solvers, i), "solver"));
  }
  reader->part = NULL;
}
