/* The SUNTIMER_ variables, and the rank that an MPI launcher leaves in the environment. */
#include "environment.h"

#include <ctype.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "../system/process.h"
#include "../write/write.h"

sunTimerEnvironment sunTimerSettings;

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

/* The value as a number within bounds, or -1. */
static double numberOf(const Value* value, double low, double high, int whole) {
  char* end = NULL;
  const double number = strtod(value->text, &end);
  const int fits = !*end && number >= low && number <= high;
  return fits && (!whole || number == (double)(long long)number) ? number : -1;
}

static double readNumber(Value* value, const char* name, double low, int whole, const char* valid) {
  if (!fetch(value, name)) return 0;
  const double number = numberOf(value, low, 1e15, whole);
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
             "stdout, stderr, or paths that end in .json, .cubex or .txt and may hold %p, %r, %h "
             "and %%, with commas between them");
    }
  }
  *targets = '\0';
}

static int launcherNumber(Value* value, const char* name) {
  return fetch(value, name) ? (int)numberOf(value, 0, INT_MAX, 1) : -1;
}

static void readRank(Value* value, sunTimerEnvironment* settings) {
  /* MPI's own come first: under mpirun in a Slurm job, Slurm's are those of the daemon. */
  static const char* const names[][2] = {{"OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE"},
                                         {"PMI_RANK", "PMI_SIZE"},
                                         {"PALS_RANKID", "PMI_SIZE"},
                                         {"PMIX_RANK", "SLURM_STEP_NUM_TASKS"},
                                         {"SLURM_PROCID", "SLURM_STEP_NUM_TASKS"}};
  for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
    const int rank = launcherNumber(value, names[i][0]);
    if (rank < 0) continue;
    const int ranks = launcherNumber(value, names[i][1]);
    settings->rank = rank;
    settings->ranks = ranks > rank ? ranks : 0;
    return;
  }
}

void sunTimerSettingsRead(sunTimerEnvironment* settings, char* (*get)(const char*), FILE* errors) {
  static const char* const switches[] = {"0", "1", "off", "on", "no", "yes", "false", "true", NULL};
  static const char* const clocks[] = {"auto", "monotonic", "cpu", NULL};
  Value value = {get, errors, "", ""};
  memset(settings, 0, sizeof *settings);
  settings->enabled = readWord(&value, "SUNTIMER_ENABLE", switches, 1, "0 or 1") % 2;
  settings->clock =
      (sunTimerClockKind)readWord(&value, "SUNTIMER_CLOCK", clocks, 0, "auto, monotonic or cpu");
  settings->trace_first =
      (long long)readNumber(&value, "SUNTIMER_TRACE_FIRST", 1, 1, "a whole number from 1");
  if (fetch(&value, "SUNTIMER_OUTPUT")) readTargets(&value, settings->targets);
  settings->interval =
      readNumber(&value, "SUNTIMER_INTERVAL", 0.001, 0, "seconds from 0.001, such as 60 or 0.5");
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
  readRank(&value, settings);
}

/* A path under construction. `length` passes the limit once it does not fit. */
typedef struct {
  char* text;
  size_t length;
} Path;

static void append(Path* path, const char* text, size_t length) {
  if (path->length + length < SUNTIMER_MAX_PATH) memcpy(path->text + path->length, text, length);
  path->length += length;
}

static void appendNumber(Path* path, const char* prefix, int number) {
  char text[32];
  append(path, text, (size_t)snprintf(text, sizeof text, "%s%d", prefix, number));
}

int sunTimerExpand(const char* pattern, const sunTimerPlace* place, char* text) {
  Path path = {text, 0};
  const char* extension = strrchr(pattern, '.');
  if (!extension || strpbrk(extension, "/\\%")) extension = pattern + strlen(pattern);
  if (sunTimerIsRelative(pattern) && *place->folder) {
    append(&path, place->folder, strlen(place->folder));
    append(&path, "/", 1);
  }
  int has_rank = 0;
  int has_pid = 0;
  for (const char* c = pattern; c < extension; c++) {
    const int code = *c == '%' ? *++c : 0;
    has_rank |= code == 'r';
    has_pid |= code == 'p';
    if (code == 'r' || code == 'p') {
      appendNumber(&path, "", code == 'r' ? place->rank : place->pid);
    } else {
      append(&path, code == 'h' ? place->host : c, code == 'h' ? strlen(place->host) : 1);
    }
  }
  if (!has_rank && (place->ranks > 1 || place->rank > 0)) appendNumber(&path, ".", place->rank);
  if (!has_pid && place->forked) appendNumber(&path, ".pid", place->pid);
  append(&path, extension, strlen(extension));
  if (path.length < SUNTIMER_MAX_PATH) text[path.length] = '\0';
  return path.length < SUNTIMER_MAX_PATH;
}
