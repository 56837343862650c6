/* The SUNTIMER_ variables, and the rank that an MPI launcher leaves in the environment. */
#include "environment.h"

#include <ctype.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "../write/formats.h"
#include "../write/write.h"

/* A variable's value, without the spaces and line ends around it. */
typedef struct {
  char* (*get)(const char*);
  FILE* errors;
  const char* name;
  char text[SUNTIMER_MAX_PATH + 1];
} Value;

static void refuse(const Value* value, const char* text, const char* valid) {
  fprintf(value->errors, "suntimer: %s: ignored \"", value->name);
  sunTimerPutPlain(text, value->errors);
  fprintf(value->errors, "\"; valid: %s\n", valid);
}

static void copyTrimmed(char* copy, const char* begin, const char* end) {
  while (begin < end && isspace((unsigned char)*begin)) begin++;
  while (begin < end && isspace((unsigned char)end[-1])) end--;
  memcpy(copy, begin, (size_t)(end - begin));
  copy[end - begin] = '\0';
}

/* Whether the variable is set to something. */
static int fetch(Value* value, const char* name) {
  const char* text = value->get(name);
  value->name = name;
  value->text[0] = '\0';
  if (text && strlen(text) > SUNTIMER_MAX_PATH) {
    refuse(value, "...", "at most 4,096 bytes");
  } else if (text) {
    copyTrimmed(value->text, text, text + strlen(text));
  }
  return value->text[0] != '\0';
}

static int isWord(const char* text, const char* word) {
  return strlen(text) == strlen(word) && sunTimerHasExtension(text, word);
}

/* The position of the value among `words`, which NULL ends; `otherwise` if it is not there. */
static int readWord(Value* value, const char* name, const char* const* words, int otherwise,
                    const char* valid) {
  if (!fetch(value, name)) return otherwise;
  for (int i = 0; words[i]; i++) {
    if (isWord(value->text, words[i])) return i;
  }
  refuse(value, value->text, valid);
  return otherwise;
}

typedef struct {
  double low, high;
  int whole;
} Range;

/* The value as a number within the range, or -1. */
static double numberOf(const Value* value, Range range) {
  char* end = NULL;
  const double number = strtod(value->text, &end);
  const int fits = !*end && number >= range.low && number <= range.high;
  return fits && (!range.whole || number == (double)(long long)number) ? number : -1;
}

/* The value within the range, or else 0. */
static double readNumber(Value* value, const char* name, Range range, const char* valid) {
  if (!fetch(value, name)) return 0;
  const double number = numberOf(value, range);
  if (number < 0) refuse(value, value->text, valid);
  return number < 0 ? 0 : number;
}

FILE* sunTimerStreamOf(const char* target) {
  return isWord(target, "stdout") ? stdout : isWord(target, "stderr") ? stderr : NULL;
}

static int isPattern(const char* text) {
  for (text = strchr(text, '%'); text; text = strchr(text + 2, '%')) {
    if (!text[1] || !strchr("prh%,", text[1])) return 0;
  }
  return 1;
}

static void readTargets(Value* value, char* targets) {
  for (const char* begin = value->text; *begin;) {
    const char* end = begin;
    while (*end && *end != ',') end += end[0] == '%' && end[1] ? 2 : 1;
    copyTrimmed(targets, begin, end);
    begin = *end ? end + 1 : end;
    if (sunTimerStreamOf(targets) || (isPattern(targets) && sunTimerWriterFor(targets))) {
      targets += strlen(targets) + 1;
    } else if (*targets) {
      refuse(value, targets,
             "stdout, stderr, or paths that end in " SUNTIMER_EXTENSIONS(
                 SUNTIMER_FORMATS) " and may hold %p, %r, %h and %%, with commas between them");
    }
  }
  *targets = '\0';
}

static int launcherNumber(Value* value, const char* name) {
  return fetch(value, name) ? (int)numberOf(value, (Range){.high = INT_MAX, .whole = 1}) : -1;
}

/* A digest, since Open MPI's key is not for others to read. MPICH's launcher names no job, so its
 * jobs differ by their sizes alone. */
static unsigned long long jobOf(Value* value, const char* const* names, int ranks) {
  unsigned long long digest = (unsigned long long)ranks;
  for (; *names; names++) {
    if (fetch(value, *names)) digest = 1000003 * digest + sunTimerHash(value->text);
  }
  return digest;
}

static void readRank(Value* value, sunTimerEnvironment* settings) {
  /* MPI's own come first: under mpirun in a Slurm job, Slurm's are those of the daemon. */
  static const struct {
    const char *rank, *size;
    const char* job[3];  /* these tell one job from another; NULL after the last */
    int also_in_scripts; /* a batch script has the rank 0 too, but no size */
  } launchers[] = {{.rank = "OMPI_COMM_WORLD_RANK",
                    .size = "OMPI_COMM_WORLD_SIZE",
                    .job = {"PMIX_NAMESPACE", "OMPI_MCA_orte_precondition_transports"}},
                   {.rank = "PMI_RANK", .size = "PMI_SIZE", .job = {"PMI_JOBID"}},
                   {.rank = "PMI_ID", .size = "PMI_SIZE"},
                   {.rank = "FLUX_TASK_RANK", .size = "FLUX_JOB_SIZE", .job = {"FLUX_JOB_ID"}},
                   {.rank = "PALS_RANKID", .size = "PMI_SIZE", .job = {"PALS_APID"}},
                   {.rank = "PMIX_RANK", .size = "SLURM_STEP_NUM_TASKS", .job = {"PMIX_NAMESPACE"}},
                   {.rank = "SLURM_PROCID",
                    .size = "SLURM_STEP_NUM_TASKS",
                    .job = {"SLURM_JOB_ID", "SLURM_STEP_ID"},
                    .also_in_scripts = 1}};
  for (size_t i = 0; i < sizeof launchers / sizeof *launchers; i++) {
    const int rank = launcherNumber(value, launchers[i].rank);
    if (rank < 0) continue;
    const int size = launcherNumber(value, launchers[i].size);
    settings->rank = rank;
    settings->ranks = size > rank ? size : 0;
    settings->one_of_several =
        settings->ranks ? settings->ranks > 1 : rank > 0 || !launchers[i].also_in_scripts;
    settings->job = jobOf(value, launchers[i].job, settings->ranks);
    settings->in_slurm_step = launcherNumber(value, "SLURM_STEP_NUM_TASKS") == settings->ranks;
    return;
  }
}

/* A path as it is, since spaces may belong to it. */
static void readPath(const Value* value, const char* name, char* path) {
  const char* text = value->get(name);
  if (text && strlen(text) < SUNTIMER_MAX_PATH) memcpy(path, text, strlen(text) + 1);
}

void sunTimerSettingsRead(sunTimerEnvironment* settings, char* (*get)(const char*), FILE* errors) {
  static const char* const switches[] = {"0", "1", "off", "on", "no", "yes", "false", "true", NULL};
  static const char* const clocks[] = {"auto", "monotonic", "cpu", NULL};
  Value value = {.get = get, .errors = errors};
  memset(settings, 0, sizeof *settings);
  settings->enabled = readWord(&value, "SUNTIMER_ENABLE", switches, 1, "0 or 1") % 2;
  settings->clock =
      (sunTimerClockKind)readWord(&value, "SUNTIMER_CLOCK", clocks, 0, "auto, monotonic or cpu");
  settings->trace_first =
      (long long)readNumber(&value, "SUNTIMER_TRACE_FIRST",
                            (Range){.low = 1, .high = 1e15, .whole = 1}, "a whole number from 1");
  settings->sample =
      (int)readNumber(&value, "SUNTIMER_SAMPLE", (Range){.low = 1, .high = 1e6, .whole = 1},
                      "a whole number from 1 to 1000000");
  if (fetch(&value, "SUNTIMER_OUTPUT")) readTargets(&value, settings->targets);
  settings->interval = readNumber(&value, "SUNTIMER_INTERVAL", (Range){.low = 0.001, .high = 1e15},
                                  "seconds from 0.001, such as 60 or 0.5");
  const char* file = settings->targets;
  while (*file && sunTimerStreamOf(file)) file += strlen(file) + 1;
  if (settings->interval > 0 && !*file) {
    refuse(&value, value.text, "seconds, together with a file in SUNTIMER_OUTPUT");
    settings->interval = 0;
  }
  if (fetch(&value, "SUNTIMER_TRACE") && isPattern(value.text)) {
    settings->trace = memcpy(settings->trace_storage, value.text, sizeof value.text);
  } else if (value.text[0]) {
    refuse(&value, value.text, "a path, which may hold %p, %r, %h and %%");
  }
  readPath(&value, "SUNTIMER_CUBE_MIRROR", settings->cube_mirror);
  readPath(&value, "SUNTIMER_RUN_DIR", settings->run_folder);
  readRank(&value, settings);
}
