/* Works on a name's text, and leaves it to the name's reader to say what is valid. */
#include "names.h"

#include <stdlib.h>
#include <string.h>

#include "choice/name/spec.h"
#include "command.h"
#include "compare/runs/repeats.h"

enum { MOST_OPTIONS = CHOICE_MAX_TEXT / 2 };

typedef struct {
  char* solver; /* the start of the allocated text; empty in a change that keeps the solver */
  const char* options[MOST_OPTIONS]; /* each as KEY=VALUE */
  int count;
} Pieces;

static Pieces split(const char* name) {
  Pieces pieces = {.solver = formatted("%s", name)};
  char* colon = strchr(pieces.solver, ':');
  for (; colon && pieces.count < MOST_OPTIONS; colon = strchr(colon + 1, ':')) {
    *colon = 0;
    pieces.options[pieces.count++] = colon + 1;
  }
  return pieces;
}

static int hasKey(const char* option, const char* key) {
  const size_t length = strcspn(key, "=");
  return strncmp(option, key, length) == 0 && option[length] == '=';
}

static int belongsToSolver(const char* option) {
  for (const sunTimerOption* row = sunTimerOptions; row->key; row++) {
    if (hasKey(option, row->key)) return row->needs != CHOICE_TAKES_ANY;
  }
  return 0;
}

/* These two say the same thing in two ways, so that the later one replaces the earlier. */
static int picksTable(const char* option) {
  return hasKey(option, "order") || hasKey(option, "table");
}

static int isReplaced(const char* option, const Pieces* change) {
  if (*change->solver && belongsToSolver(option)) return 1;
  for (int i = 0; i < change->count; i++) {
    if (hasKey(option, change->options[i])) return 1;
    if (picksTable(option) && picksTable(change->options[i])) return 1;
  }
  return 0;
}

/* Frees the text. */
static char* standardSpelling(char* text) {
  char why[CHOICE_MESSAGE_SIZE], name[CHOICE_NAME_SIZE];
  sunTimerSpec spec;
  const int is_valid = sunTimerSpecParse(text, &spec, why) == 0;
  free(text);
  if (!is_valid) return NULL;
  sunTimerSpecName(&spec, name);
  return formatted("%s", name);
}

char* changedName(const char* name, const char* change) {
  const Pieces old = split(name), given = split(change);
  char* text = formatted("%s", *given.solver ? given.solver : old.solver);
  for (int i = 0; i < old.count; i++) {
    if (!isReplaced(old.options[i], &given)) append(&text, ":%s", old.options[i]);
  }
  for (int i = 0; i < given.count; i++) append(&text, ":%s", given.options[i]);
  free(old.solver);
  free(given.solver);
  return standardSpelling(text);
}

static int solverParts(const Pieces* pieces) { return strcmp(pieces->solver, OWN_SOLVER) != 0; }

int partCount(const char* name) {
  const Pieces pieces = split(name);
  const int count = solverParts(&pieces) + pieces.count;
  free(pieces.solver);
  return count;
}

char* partOf(const char* name, int part) {
  const Pieces pieces = split(name);
  const int option = part - solverParts(&pieces);
  char* text = formatted("%s", option < 0 ? pieces.solver : pieces.options[option]);
  free(pieces.solver);
  return text;
}

char* nameWithoutKey(const char* name, const char* key) {
  const Pieces pieces = split(name);
  char* text = formatted("%s", pieces.solver);
  for (int i = 0; i < pieces.count; i++) {
    if (!hasKey(pieces.options[i], key)) append(&text, ":%s", pieces.options[i]);
  }
  free(pieces.solver);
  return standardSpelling(text);
}

char* nameWithoutPart(const char* name, int part) {
  char* text = partOf(name, part);
  char* rest = strchr(text, '=') ? nameWithoutKey(name, text) : changedName(name, OWN_SOLVER);
  free(text);
  return rest;
}

char* valueIn(const char* name, const char* key) {
  const Pieces pieces = split(name);
  char* value = NULL;
  for (int i = 0; i < pieces.count && !value; i++) {
    if (hasKey(pieces.options[i], key)) value = formatted("%s", strchr(pieces.options[i], '=') + 1);
  }
  free(pieces.solver);
  return value;
}

static double numberIn(const char* name, const char* key, double absent) {
  char* text = valueIn(name, key);
  const double number = text ? strtod(text, NULL) : absent;
  free(text);
  return number;
}

double factorIn(const char* name, const char* key) { return numberIn(name, key, 1); }

char* nameWithFactor(const char* name, const char* key, double factor) {
  char* change = formatted(":%s=%.3g", key, factor);
  char* changed =
      factorIn(change, key) == 1 ? nameWithoutKey(name, key) : changedName(name, change);
  free(change);
  return changed;
}

int showsInCounters(const char* part) {
  int shows = hasKey(part, "maxl") || hasKey(part, "table") || hasKey(part, "tolerance") ||
              hasKey(part, "sensitivity_tolerance");
  for (int i = 0; i < SUNTIMER_SETTING_COUNT; i++)
    shows |= hasKey(part, sunTimerSolverSettings[i].key);
  return shows;
}

int givesUpAccuracy(const char* name) {
  return factorIn(name, "tolerance") > 1 || factorIn(name, "sensitivity_tolerance") > 1 ||
         numberIn(name, "suppress_alg", 0) == 1 || numberIn(name, "sens_err_con", 1) == 0;
}
