/* The report's section on the functions that stack samples found. docs/stacks.md explains it. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "report.h"

/* The least shares of all sampled time. A function is listed for its own time, or for that with its
 * callees; a remark is made on the interpreter, or on code without names. */
static const double least_self = 0.01, least_total = 0.03, least_remarked = 0.1;

/* Any script spends some time on its imports, so that is remarked on only from this share. */
static const double least_python_outside = 0.5;

/* A function with this share of its caller's time stands for that caller too. */
static const double nearly_all = 0.9;

enum { MOST_BY_SELF = 8, MOST_BY_TOTAL = 5 }; /* rows in one place */
enum { FEW_SAMPLES = 300 }; /* with fewer, a share is easily off by over 5 points */

typedef struct {
  sunTimerReport* report;
  sunTimerSampledFunction* functions; /* by falling seconds */
  int count;
  double seconds, place_seconds[SUNTIMER_PLACE_COUNT];
} Section;

static int byFallingSeconds(const void* left, const void* right) {
  const sunTimerSampledFunction *a = left, *b = right;
  if (a->seconds != b->seconds) return a->seconds < b->seconds ? 1 : -1;
  if (a->self_seconds != b->self_seconds) return a->self_seconds < b->self_seconds ? -1 : 1;
  return strcmp(a->name, b->name);
}

static void shareCell(const Section* section, double seconds) {
  const double share = sunTimerShare(seconds, section->seconds);
  const char* text = SUNTIMER_PERCENT(share);
  sunTimerReportCell(section->report, share, "%s%s", *text == '<' ? "" : "~", text);
}

static int isRest(const sunTimerSampledFunction* function) {
  return !strcmp(function->name, SUNTIMER_OTHER_FUNCTIONS);
}

static int isHotItself(const Section* section, const sunTimerSampledFunction* function) {
  if (function->self_seconds < least_self * section->seconds) return 0;
  int hotter = 0;
  for (int i = 0; i < section->count && hotter < MOST_BY_SELF; i++) {
    const sunTimerSampledFunction* other = &section->functions[i];
    hotter += other->place == function->place && other->self_seconds > function->self_seconds &&
              !isRest(other);
  }
  return hotter < MOST_BY_SELF;
}

/* Whether it only leads to one other function of its library, which then tells more. */
static int passesOn(const Section* section, const sunTimerSampledFunction* function) {
  for (int i = 0; i < section->count; i++) {
    const sunTimerSampledFunction* callee = &section->functions[i];
    if (callee->place == function->place && callee->caller == function->name &&
        callee->object == function->object && callee->seconds >= nearly_all * function->seconds &&
        nearly_all * callee->seconds <= function->seconds)
      return 1;
  }
  return 0;
}

/* Of a library's name without its ending, such as .so.7.1.1 or .cpython-312-x86_64-linux-gnu.so. */
static int stemLength(const char* object) {
  const char* ending = strstr(object, ".cpython-");
  if (!ending) ending = strstr(object, ".so");
  return (int)(ending ? (size_t)(ending - object) : strlen(object));
}

static void functionRow(const Section* section, const sunTimerSampledFunction* function) {
  sunTimerReport* report = section->report;
  sunTimerReportRow(report, SUNTIMER_ROW_CELLS, 1, "%s", function->name);
  shareCell(section, function->seconds);
  shareCell(section, function->self_seconds);
  sunTimerReportCell(report, NAN, "%.*s", stemLength(function->object), function->object);
  if (!function->file) return;
  const char* slash = strrchr(function->file, '/');
  sunTimerReportCell(report, NAN, "%s:%d", slash ? slash + 1 : function->file, function->line);
}

static void placeRows(const Section* section, int place) {
  static const char* const titles[SUNTIMER_PLACE_COUNT] = {
      [SUNTIMER_PLACE_OUTSIDE] = "outside the solvers",
      [SUNTIMER_PLACE_FUNCTION] = "in the function",
      [SUNTIMER_PLACE_JACOBIAN] = "in the Jacobian",
      [SUNTIMER_PLACE_LINEAR_SOLVER] = "in the linear solver",
      [SUNTIMER_PLACE_INTEGRATOR] = "in the integrator"};
  const int is_split = section->place_seconds[SUNTIMER_PLACE_OUTSIDE] < section->seconds;
  sunTimerReportRow(section->report, SUNTIMER_ROW_CELLS, 0, "%s",
                    is_split ? titles[place] : "all, with no solver's name on any stack");
  shareCell(section, section->place_seconds[place]);
  /* Outside, the callers are mostly those by which any program starts. */
  int by_total = is_split && place == SUNTIMER_PLACE_OUTSIDE ? MOST_BY_TOTAL : 0;
  for (int i = 0; i < section->count; i++) {
    const sunTimerSampledFunction* function = &section->functions[i];
    if (function->place != place || isRest(function)) continue;
    if (isHotItself(section, function)) {
      functionRow(section, function);
    } else if (by_total < MOST_BY_TOTAL && function->seconds >= least_total * section->seconds &&
               strcmp(function->name, SUNTIMER_UNNAMED) != 0 && !passesOn(section, function)) {
      functionRow(section, function);
      by_total++;
    }
  }
}

static void table(const Section* section) {
  static const char* const titles[] = {"", "total", "self", "library", "hottest line", NULL};
  int is_shown[SUNTIMER_PLACE_COUNT] = {0};
  sunTimerReportColumns(section->report, titles);
  for (int turn = 0; turn < SUNTIMER_PLACE_COUNT; turn++) {
    int largest = -1;
    for (int place = 0; place < SUNTIMER_PLACE_COUNT; place++) {
      if (is_shown[place]) continue;
      if (largest < 0 || section->place_seconds[place] > section->place_seconds[largest])
        largest = place;
    }
    is_shown[largest] = 1;
    if (section->place_seconds[largest] > 0) placeRows(section, largest);
  }
}

static void recommendPySpy(sunTimerReport* report) {
  const sunTimerFacts* meta = &report->profile->meta;
  sunTimerReportMore(report, " These stacks do not name Python's functions; py-spy does:");
  if (sunTimerFactFind(meta, "attached")) {
    sunTimerReportRow(report, SUNTIMER_ROW_COMMAND, 1, "py-spy top --subprocesses --pid %.0f",
                      sunTimerFactValue(meta, "attached"));
  } else {
    sunTimerReportRow(report, SUNTIMER_ROW_COMMAND, 1,
                      "py-spy record --subprocesses -o python.svg -- %s",
                      sunTimerFactText(meta, "command"));
  }
}

static int isInPython(const sunTimerSampledFunction* function) {
  return !strncmp(function->object, "python", strlen("python")) ||
         !strncmp(function->object, "libpython", strlen("libpython"));
}

/* A callback counts with all that it calls, such as NumPy. Outside the solvers only the
 * interpreter's own time counts, since there it is on every stack. */
static void remarkOnPython(const Section* section) {
  double in_callbacks = 0, outside = 0;
  for (int i = 0; i < section->count; i++) {
    const sunTimerSampledFunction* function = &section->functions[i];
    if (function->place == SUNTIMER_PLACE_OUTSIDE) {
      if (isInPython(function)) outside += function->self_seconds;
    } else if (!strcmp(function->name, "_PyEval_EvalFrameDefault")) {
      in_callbacks += function->seconds;
    }
  }
  const int is_in_callbacks = in_callbacks >= least_remarked * section->seconds;
  if (!is_in_callbacks && outside < least_python_outside * section->seconds) return;
  sunTimerReportRow(
      section->report, SUNTIMER_ROW_SENTENCE, 0, "About %s is in %s.",
      SUNTIMER_PERCENT(sunTimerShare(is_in_callbacks ? in_callbacks : outside, section->seconds)),
      is_in_callbacks ? "callbacks that the Python interpreter runs" : "the Python interpreter");
  recommendPySpy(section->report);
}

static void remarkOnUnnamed(const Section* section) {
  for (int i = 0; i < section->count; i++) {
    const sunTimerSampledFunction* function = &section->functions[i];
    if (function->self_seconds < least_remarked * section->seconds) continue;
    if (strcmp(function->name, SUNTIMER_UNNAMED) != 0 || *function->object == '[') continue;
    if (isInPython(function)) continue;
    sunTimerReportRow(section->report, SUNTIMER_ROW_SENTENCE, 0,
                      "%s is stripped of its names. To see into it, link it without -s and do not "
                      "strip it, or install its debug symbols.",
                      function->object);
    return;
  }
}

void sunTimerReportFunctions(sunTimerReport* report) {
  const sunTimerProfile* profile = report->profile;
  Section section = {.report = report, .count = profile->function_count};
  for (int i = 0; i < section.count; i++) {
    section.place_seconds[profile->functions[i].place] += profile->functions[i].self_seconds;
    section.seconds += profile->functions[i].self_seconds;
  }
  if (!(section.seconds > 0)) return;
  const size_t bytes = (size_t)section.count * sizeof *section.functions;
  section.functions = malloc(bytes);
  if (!section.functions) {
    report->failed = 1;
    return;
  }
  memcpy(section.functions, profile->functions, bytes);
  qsort(section.functions, (size_t)section.count, sizeof *section.functions, byFallingSeconds);

  sunTimerReportHeading(report, SUNTIMER_PART_FUNCTIONS, "Hottest functions");
  table(&section);
  sunTimerReportRow(report, SUNTIMER_ROW_SENTENCE, 0,
                    "~ Estimated from %s stack sample%s, as shares of %s of processor time.",
                    SUNTIMER_COUNT((double)profile->stack_samples),
                    profile->stack_samples == 1 ? "" : "s", SUNTIMER_SECONDS(section.seconds));
  if (profile->stack_samples < FEW_SAMPLES)
    sunTimerReportMore(report, " That is few, so they are rough.");
  remarkOnUnnamed(&section);
  remarkOnPython(&section);
  free(section.functions);
}
