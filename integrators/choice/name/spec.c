/* Reads and spells choices. */
#include "spec.h"

#include <stdlib.h>
#include <string.h>

#include "butcher.h"
#include "words.h"

#define SAY(why, ...) sunTimerWordsAppend(why, CHOICE_MESSAGE_SIZE, __VA_ARGS__)

static int refuse(char* why, const char* cause) {
  SAY(why, "%s", cause);
  return -1;
}

/* The index of `word` in a table of words, or -1. */
static int find(const char* word, const char* what, const void* table, size_t stride, char* why) {
  for (int row = 0; *word && sunTimerWordsAt(table, stride, row); row++) {
    if (strcmp(word, sunTimerWordsAt(table, stride, row)) == 0) return row;
  }
  SAY(why, *word ? "unknown %s '%.40s' (" : "no %s%s (", what, word);
  sunTimerWordsAppendList(why, CHOICE_MESSAGE_SIZE, table, stride);
  return refuse(why, ")");
}

/* The value of an option other than a path, or -1. */
static double readValue(const sunTimerOption* option, const char* word, char* why) {
  if (option->type == CHOICE_WORD) {
    return find(word, option->key, option->words, sizeof *option->words, why);
  }
  const int whole = option->type == CHOICE_WHOLE;
  double value = -1;
  if (option->type == CHOICE_TABLE && sunTimerButcherFind(word) >= 0)
    return sunTimerButcherFind(word);
  if (option->type == CHOICE_DECIMAL) value = sunTimerWordsDecimal(word);
  if (whole && *word && !word[strspn(word, "0123456789")]) value = strtod(word, NULL);
  if (value >= option->low && value <= option->high) return value;
  SAY(why, "%s is ", option->key);
  sunTimerOptionSayValues(option, why, CHOICE_MESSAGE_SIZE);
  SAY(why, ", not '%.40s'", word);
  return -1;
}

static int differs(double earlier, double value) {
  return earlier != CHOICE_UNSET && earlier != value;
}

/* Returns whether the value contradicts an earlier one. */
static int setValue(sunTimerSpec* spec, const sunTimerOption* option, double value) {
  if (option->member == offsetof(sunTimerSpec, bandwidth)) {
    if (differs(spec->mu, value) || differs(spec->ml, value)) return 1;
    spec->mu = (int)value;
    spec->ml = (int)value;
    return 0;
  }
  if (differs(sunTimerOptionValue(option, spec), value)) return 1;
  sunTimerOptionSet(option, spec, value);
  return 0;
}

/* The option whose key and "=" the text begins with, or NULL. */
static const sunTimerOption* optionAt(const char* text) {
  text += strspn(text, " ");
  for (const sunTimerOption* option = sunTimerOptions; option->key; option++) {
    const size_t length = strlen(option->key);
    if (strncmp(text, option->key, length) != 0) continue;
    if (text[length + strspn(text + length, " ")] == '=') return option;
  }
  return NULL;
}

/* Takes the path that *rest begins with. It may hold colons, so it ends at the next option.
 * `typed` is the same text before it was normalized. */
static int readPath(char** rest, const char* typed, sunTimerSpec* spec, char* why) {
  const char* text = *rest;
  char* end = strchr(*rest, ':');
  while (end && !optionAt(end + 1)) end = strchr(end + 1, ':');
  *rest = end ? end + 1 : NULL;
  const size_t first = strspn(text, " ");
  size_t last = end ? (size_t)(end - text) : strlen(text);
  while (last > first && (text[last - 1] == ' ' || text[last - 1] == ':')) last--;
  if (last <= first) return refuse(why, "pattern needs the name of a file");
  if (*spec->pattern) return refuse(why, "pattern contradicts an earlier option");
  for (size_t i = first; i < last; i++) {
    if ((unsigned char)typed[i] < ' ') return refuse(why, "pattern holds a control character");
  }
  memcpy(spec->pattern, typed + first, last - first);
  return 0;
}

static int checkTaken(const sunTimerSpec* spec, const sunTimerOption* option, char* why) {
  const int taken = spec->method->kind == CHOICE_OWN
                        ? CHOICE_OWN_MAY_TAKE
                        : spec->method->options | spec->preconditioner->options;
  if (!(option->needs & ~taken)) return 0;
  SAY(why, "%s is for ", option->key);
  sunTimerOptionSayNames(option, why, CHOICE_MESSAGE_SIZE);
  return -1;
}

/* Reads the option that *rest begins with. `typed` is the same text before it was normalized. */
static int readOption(char** rest, const char* typed, sunTimerSpec* spec, char* why) {
  const sunTimerOption* option = optionAt(*rest);
  if (option && option->type == CHOICE_PATH) {
    const size_t skipped = strcspn(*rest, "=") + 1;
    *rest += skipped;
    if (readPath(rest, typed + skipped, spec, why)) return -1;
  } else {
    char* text = sunTimerWordsCut(rest, ':');
    if (!*text) return 0;
    if (strchr(text, ',')) return refuse(why, "give one choice, with a colon before each option");
    const int row =
        find(sunTimerWordsCut(&text, '='), "option", sunTimerOptions, sizeof *option, why);
    if (row < 0) return -1;
    option = &sunTimerOptions[row];
    if (option->type == CHOICE_PATH) return refuse(why, "pattern needs the name of a file");
    const double value = readValue(option, text ? sunTimerWordsCut(&text, ':') : "", why);
    if (value < 0) return -1;
    if (setValue(spec, option, value)) {
      SAY(why, "%s contradicts an earlier option", option->key);
      return -1;
    }
  }
  return checkTaken(spec, option, why);
}

static int readNames(char* text, sunTimerSpec* spec, char* why) {
  if (strchr(text, ',')) return refuse(why, "give one choice, with a colon before each option");
  const int method =
      find(sunTimerWordsCut(&text, '+'), "solver", sunTimerMethods, sizeof *sunTimerMethods, why);
  if (method < 0) return -1;
  const int preconditioner = find(text ? sunTimerWordsCut(&text, ':') : "none", "preconditioner",
                                  sunTimerPreconditioners, sizeof *sunTimerPreconditioners, why);
  if (preconditioner < 0) return -1;
  *spec = sunTimerSpecPlain(&sunTimerMethods[method], &sunTimerPreconditioners[preconditioner]);
  if (spec->method->kind == CHOICE_KRYLOV || spec->preconditioner->kind == CHOICE_PRE_NONE)
    return 0;
  return refuse(why, spec->method->kind == CHOICE_OWN ? "own takes no preconditioner"
                                                      : "a direct solver takes no preconditioner");
}

static int checkSide(const sunTimerSpec* spec, char* why) {
  const int only = spec->method->only_side;
  if (spec->side != CHOICE_UNSET && only && spec->side != only) {
    SAY(why, "%s preconditions on the %s only", spec->method->name,
        only == CHOICE_LEFT ? "left" : "right");
    return -1;
  }
  if (spec->side == CHOICE_BOTH && spec->preconditioner->kind != CHOICE_PRE_USER &&
      spec->method->kind != CHOICE_OWN) {
    return refuse(why, "side=both needs +user");
  }
  return 0;
}

static int checkStepping(const sunTimerSpec* spec, char* why) {
  const int is_explicit = spec->treatment == CHOICE_EXPLICIT;
  if (is_explicit && spec->iteration != CHOICE_UNSET)
    return refuse(why, "method=explicit has no iteration");
  if ((is_explicit || spec->iteration == CHOICE_FIXED_POINT) &&
      sunTimerSpecNamesLinearSolver(spec)) {
    SAY(why, "%s uses no linear solver, so it goes with a plain own",
        is_explicit ? "method=explicit" : "iteration=fixedpoint");
    return -1;
  }
  const int has_order = spec->settings[SUNTIMER_SETTING_order] != CHOICE_UNSET ||
                        spec->settings[SUNTIMER_SETTING_maxord] != CHOICE_UNSET;
  if (spec->table != CHOICE_UNSET && has_order) return refuse(why, "a table has its own order");
  return 0;
}

static int checkCombination(const sunTimerSpec* spec, char* why) {
  return checkSide(spec, why) ? -1 : checkStepping(spec, why);
}

static int isSet(const sunTimerSpec* spec, const sunTimerOption* option) {
  if (option->type == CHOICE_PATH) return *spec->pattern != '\0';
  return sunTimerOptionValue(option, spec) != CHOICE_UNSET;
}

int sunTimerSpecCheck(const sunTimerSpec* spec, char why[CHOICE_MESSAGE_SIZE]) {
  *why = '\0';
  for (const sunTimerOption* option = sunTimerOptions; option->key; option++) {
    if (isSet(spec, option) && checkTaken(spec, option, why)) return -1;
  }
  return checkCombination(spec, why);
}

int sunTimerSpecHasSolverOptions(const sunTimerSpec* spec) {
  for (const sunTimerOption* option = sunTimerOptions; option->key; option++) {
    if (option->needs && isSet(spec, option)) return 1;
  }
  return 0;
}

int sunTimerSpecNamesLinearSolver(const sunTimerSpec* spec) {
  return spec->method->kind != CHOICE_OWN || spec->jacobian != CHOICE_UNSET ||
         sunTimerSpecHasSolverOptions(spec);
}

int sunTimerSpecNamesStepping(const sunTimerSpec* spec) {
  return spec->treatment != CHOICE_UNSET || spec->iteration != CHOICE_UNSET ||
         spec->table != CHOICE_UNSET || spec->tolerance != CHOICE_UNSET ||
         spec->sensitivity_tolerance != CHOICE_UNSET;
}

int sunTimerSpecChangesSteps(const sunTimerSpec* spec) {
  for (int i = 0; i < SUNTIMER_SETTING_COUNT; i++) {
    if (i != SUNTIMER_SETTING_max_num_steps && spec->settings[i] != CHOICE_UNSET) return 1;
  }
  return spec->table != CHOICE_UNSET || spec->tolerance != CHOICE_UNSET;
}

void sunTimerSpecDropStepping(sunTimerSpec* spec) {
  spec->treatment = CHOICE_UNSET;
  spec->iteration = CHOICE_UNSET;
  spec->table = CHOICE_UNSET;
  spec->tolerance = CHOICE_UNSET;
  spec->sensitivity_tolerance = CHOICE_UNSET;
}

int sunTimerSpecNamesOrder(const sunTimerSpec* spec) {
  return spec->settings[SUNTIMER_SETTING_order] != CHOICE_UNSET ||
         spec->settings[SUNTIMER_SETTING_maxord] != CHOICE_UNSET;
}

void sunTimerSpecDropOrder(sunTimerSpec* spec) {
  spec->settings[SUNTIMER_SETTING_order] = CHOICE_UNSET;
  spec->settings[SUNTIMER_SETTING_maxord] = CHOICE_UNSET;
}

int sunTimerSpecPredictsAtOtherTimes(const sunTimerSpec* spec) {
  enum { MAXIMUM_ORDER = 1, CUTOFF_ORDER = 3 };
  const double predictor = spec->settings[SUNTIMER_SETTING_predictor_method];
  return predictor == MAXIMUM_ORDER || predictor == CUTOFF_ORDER;
}

/* The interpolant's degree is bounded, and it uses the function's values, in which stiffness
 * magnifies the error of a step. */
int sunTimerSpecInterpolatesBadly(const sunTimerSpec* spec, int is_explicit) {
  enum { HIGHEST_DEGREE = 5 };
  double order = spec->settings[SUNTIMER_SETTING_order];
  if (order == CHOICE_UNSET) order = spec->settings[SUNTIMER_SETTING_maxord];
  if (spec->table != CHOICE_UNSET) order = sunTimerButcherOrder(spec->table);
  return order != CHOICE_UNSET && (!is_explicit || order > HIGHEST_DEGREE);
}

sunTimerSpec sunTimerSpecPlain(const sunTimerMethod* method,
                               const sunTimerPreconditioner* preconditioner) {
  sunTimerSpec spec = {.method = method, .preconditioner = preconditioner};
  for (const sunTimerOption* option = sunTimerOptions; option->key; option++) {
    if (option->type != CHOICE_PATH) sunTimerOptionSet(option, &spec, CHOICE_UNSET);
  }
  return spec;
}

void sunTimerSpecOverride(sunTimerSpec* spec, const sunTimerSpec* other) {
  for (const sunTimerOption* option = sunTimerOptions; option->key; option++) {
    if (option->type != CHOICE_PATH && sunTimerOptionValue(option, other) != CHOICE_UNSET)
      sunTimerOptionSet(option, spec, sunTimerOptionValue(option, other));
  }
  if (*other->pattern) memcpy(spec->pattern, other->pattern, sizeof spec->pattern);
}

int sunTimerSpecNext(sunTimerSpec* spec) {
  const sunTimerMethod* method = spec->method;
  if (method && method->kind == CHOICE_KRYLOV) {
    const sunTimerPreconditioner* next = spec->preconditioner + 1;
    if (next->name) {
      *spec = sunTimerSpecPlain(method, next);
      return 1;
    }
  }
  method = method ? method + 1 : sunTimerMethods;
  if (!method->name) return 0;
  const int krylov = method->kind == CHOICE_KRYLOV;
  *spec = sunTimerSpecPlain(method,
                            krylov ? sunTimerPreconditioners : sunTimerPreconditionerFind("none"));
  return 1;
}

int sunTimerSpecParse(const char* text, sunTimerSpec* spec, char why[CHOICE_MESSAGE_SIZE]) {
  char copy[CHOICE_NAME_SIZE];
  *why = '\0';
  if (strlen(text) <= CHOICE_MAX_TEXT) {
    sunTimerWordsNormalize(text, copy);
    char* rest = copy;
    if (readNames(sunTimerWordsCut(&rest, ':'), spec, why)) return -1;
    while (rest) {
      if (readOption(&rest, text + (rest - copy), spec, why)) return -1;
    }
    sunTimerSpecName(spec, copy);
    if (strlen(copy) <= CHOICE_MAX_TEXT) return checkCombination(spec, why);
  }
  SAY(why, "a choice has at most %d bytes", CHOICE_MAX_TEXT);
  return -1;
}

void sunTimerSpecName(const sunTimerSpec* spec, char name[CHOICE_NAME_SIZE]) {
  const size_t size = CHOICE_NAME_SIZE;
  *name = '\0';
  sunTimerWordsAppend(name, size, "%s", spec->method->name);
  if (spec->method->kind == CHOICE_KRYLOV) {
    sunTimerWordsAppend(name, size, "+%s", spec->preconditioner->name);
  }
  sunTimerSpec shown = *spec;
  if (spec->mu == spec->ml) {
    shown.bandwidth = spec->mu;
    shown.mu = CHOICE_UNSET;
    shown.ml = CHOICE_UNSET;
  }
  for (const sunTimerOption* option = sunTimerOptions; option->key; option++) {
    if (option->type == CHOICE_PATH) {
      if (*spec->pattern) sunTimerWordsAppend(name, size, ":%s=%s", option->key, spec->pattern);
      continue;
    }
    const double value = sunTimerOptionValue(option, &shown);
    if (value == CHOICE_UNSET) continue;
    sunTimerWordsAppend(name, size, ":%s=", option->key);
    if (option->type == CHOICE_WORD) {
      sunTimerWordsAppend(name, size, "%s", option->words[(int)value]);
    } else if (option->type == CHOICE_TABLE) {
      sunTimerWordsAppend(name, size, "%s", sunTimerButcherName((int)value));
    } else if (option->type == CHOICE_DECIMAL) {
      sunTimerWordsAppendDecimal(name, size, value);
    } else {
      sunTimerWordsAppend(name, size, "%.0f", value);
    }
  }
}
