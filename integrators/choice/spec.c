/* Reads and spells choices. */
#include "spec.h"

#include <stdlib.h>
#include <string.h>

#include "words.h"

typedef enum { WHOLE_NUMBER, DECIMAL, WORD, BANDWIDTH, PATH } OptionType;

typedef struct {
  const char* key;
  OptionType type;
  size_t member;            /* its offset in a sunTimerSpec */
  double low, high;         /* of a number */
  const char* const* words; /* by value; a value that is no word has "" */
  int needs;                /* the bit of the names that take it; 0 for all */
  const char* misplaced;    /* what to say with any other name */
} Option;

static const char* const sides[] = {[CHOICE_NO_SIDE] = "",
                                    [CHOICE_LEFT] = "left",
                                    [CHOICE_RIGHT] = "right",
                                    [CHOICE_BOTH] = "both",
                                    NULL};
static const char* const jacobians[] = {
    [CHOICE_JACOBIAN_USER] = "user", [CHOICE_JACOBIAN_DQ] = "dq", NULL};
static const char* const orderings[] = {
    [CHOICE_AMD] = "amd", [CHOICE_COLAMD] = "colamd", [CHOICE_NATURAL] = "natural", NULL};
static const char* const libraries[] = {
    [CHOICE_LIBRARY_SUNDIALS] = "sundials", [CHOICE_LIBRARY_LAPACK] = "lapack", NULL};

#define MEMBER(name) .key = #name, .member = offsetof(sunTimerSpec, name)
#define FOR_BANDS                                                                                  \
  .high = 1e9, .needs = CHOICE_TAKES_BANDWIDTH, .misplaced = "a bandwidth is for band and +band"

/* In the order of the standard spelling. */
static const Option options[] = {
    {MEMBER(maxl), .type = WHOLE_NUMBER, .low = 1, .high = 1000, .needs = CHOICE_TAKES_MAXL,
     .misplaced = "maxl is for Krylov solvers"},
    {MEMBER(side), .type = WORD, .words = sides, .needs = CHOICE_TAKES_SIDE,
     .misplaced = "side needs a preconditioner"},
    {.key = "bandwidth", .type = BANDWIDTH, FOR_BANDS},
    {MEMBER(mu), .type = WHOLE_NUMBER, FOR_BANDS},
    {MEMBER(ml), .type = WHOLE_NUMBER, FOR_BANDS},
    {MEMBER(jacobian), .type = WORD, .words = jacobians},
    {MEMBER(ordering), .type = WORD, .words = orderings, .needs = CHOICE_TAKES_ORDERING,
     .misplaced = "ordering is for klu and +ilut"},
    {MEMBER(drop), .type = DECIMAL, .high = 1, .needs = CHOICE_TAKES_THRESHOLDS,
     .misplaced = "drop is for +ilut"},
    {MEMBER(fill), .type = DECIMAL, .low = 1, .high = 1000, .needs = CHOICE_TAKES_THRESHOLDS,
     .misplaced = "fill is for +ilut"},
    {MEMBER(library), .type = WORD, .words = libraries, .needs = CHOICE_TAKES_LIBRARY,
     .misplaced = "library is for dense and band"},
    {MEMBER(maxord), .type = WHOLE_NUMBER, .low = 1, .high = 12},
    {MEMBER(pattern), .type = PATH, .needs = CHOICE_TAKES_PATTERN,
     .misplaced = "pattern is for klu, band, +band, +jacobi, +ilu and +ilut"},
    {.key = NULL}};

#define SAY(why, ...) sunTimerWordsAppend(why, CHOICE_MESSAGE_SIZE, __VA_ARGS__)

static int refuse(char* why, const char* cause) {
  SAY(why, "%s", cause);
  return -1;
}

/* A table's rows have `stride` bytes and begin with a name. */
static const char* nameAt(const void* table, size_t stride, int row) {
  const char* name = NULL;
  memcpy(&name, (const char*)table + row * stride, sizeof name);
  return name;
}

/* The index of `word` in such a table, or -1. */
static int find(const char* word, const char* what, const void* table, size_t stride, char* why) {
  for (int row = 0; *word && nameAt(table, stride, row); row++) {
    if (strcmp(word, nameAt(table, stride, row)) == 0) return row;
  }
  SAY(why, *word ? "unknown %s '%.40s'" : "no %s%s", what, word);
  const char* separator = " (";
  for (int row = 0; nameAt(table, stride, row); row++) {
    if (!*nameAt(table, stride, row)) continue;
    SAY(why, "%s%s", nameAt(table, stride, row + 1) ? separator : " or ",
        nameAt(table, stride, row));
    separator = ", ";
  }
  return refuse(why, ")");
}

/* The value of an option other than a path, or -1. */
static double readValue(const Option* option, const char* word, char* why) {
  if (option->type == WORD) return find(word, option->key, option->words, sizeof(char*), why);
  const int whole = option->type != DECIMAL;
  double value = -1;
  if (!whole) value = sunTimerWordsDecimal(word);
  if (whole && *word && !word[strspn(word, "0123456789")]) value = strtod(word, NULL);
  if (value >= option->low && value <= option->high) return value;
  SAY(why, "%s is a %snumber from %.0f to %.0f, not '%.40s'", option->key, whole ? "whole " : "",
      option->low, option->high, word);
  return -1;
}

static double getValue(const sunTimerSpec* spec, const Option* option) {
  const void* member = (const char*)spec + option->member;
  if (option->type == BANDWIDTH) return spec->mu == spec->ml ? spec->mu : CHOICE_UNSET;
  return option->type == DECIMAL ? *(const double*)member : *(const int*)member;
}

static int differs(double earlier, double value) {
  return earlier != CHOICE_UNSET && earlier != value;
}

/* Returns whether the value contradicts an earlier one. */
static int setValue(sunTimerSpec* spec, const Option* option, double value) {
  void* member = (char*)spec + option->member;
  if (option->type == BANDWIDTH) {
    if (differs(spec->mu, value) || differs(spec->ml, value)) return 1;
    spec->mu = (int)value;
    spec->ml = (int)value;
  } else if (differs(getValue(spec, option), value)) {
    return 1;
  } else if (option->type == DECIMAL) {
    *(double*)member = value;
  } else {
    *(int*)member = (int)value;
  }
  return 0;
}

/* The option whose key and "=" the text begins with, or NULL. */
static const Option* optionAt(const char* text) {
  text += strspn(text, " ");
  for (const Option* option = options; option->key; option++) {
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

/* Reads the option that *rest begins with. `typed` is the same text before it was normalized. */
static int readOption(char** rest, const char* typed, sunTimerSpec* spec, char* why) {
  const Option* option = optionAt(*rest);
  if (option && option->type == PATH) {
    const size_t skipped = strcspn(*rest, "=") + 1;
    *rest += skipped;
    if (readPath(rest, typed + skipped, spec, why)) return -1;
  } else {
    char* text = sunTimerWordsCut(rest, ':');
    if (!*text) return 0;
    if (strchr(text, ',')) return refuse(why, "give one choice, with a colon before each option");
    const int row = find(sunTimerWordsCut(&text, '='), "option", options, sizeof *options, why);
    if (row < 0) return -1;
    option = &options[row];
    if (option->type == PATH) return refuse(why, "pattern needs the name of a file");
    const double value = readValue(option, text ? sunTimerWordsCut(&text, ':') : "", why);
    if (value < 0) return -1;
    if (setValue(spec, option, value)) {
      SAY(why, "%s contradicts an earlier option", option->key);
      return -1;
    }
  }
  const int taken = spec->method->options | spec->preconditioner->options;
  return option->needs & ~taken ? refuse(why, option->misplaced) : 0;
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
    SAY(why, "%s preconditions on the %s only", spec->method->name, sides[only]);
    return -1;
  }
  if (spec->side == CHOICE_BOTH && spec->preconditioner->kind != CHOICE_PRE_USER) {
    return refuse(why, "side=both needs +user");
  }
  return 0;
}

sunTimerSpec sunTimerSpecPlain(const sunTimerMethod* method,
                               const sunTimerPreconditioner* preconditioner) {
  return (sunTimerSpec){.method = method,
                        .preconditioner = preconditioner,
                        .maxl = CHOICE_UNSET,
                        .side = CHOICE_UNSET,
                        .mu = CHOICE_UNSET,
                        .ml = CHOICE_UNSET,
                        .jacobian = CHOICE_UNSET,
                        .ordering = CHOICE_UNSET,
                        .library = CHOICE_UNSET,
                        .maxord = CHOICE_UNSET,
                        .drop = CHOICE_UNSET,
                        .fill = CHOICE_UNSET};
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
    if (strlen(copy) <= CHOICE_MAX_TEXT) return checkSide(spec, why);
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
  for (const Option* option = options; option->key; option++) {
    if (option->type == PATH) {
      if (*spec->pattern) sunTimerWordsAppend(name, size, ":%s=%s", option->key, spec->pattern);
      continue;
    }
    const double value = getValue(spec, option);
    const int one_side = option->needs == CHOICE_TAKES_BANDWIDTH && option->type != BANDWIDTH;
    if (value == CHOICE_UNSET || (one_side && spec->mu == spec->ml)) continue;
    sunTimerWordsAppend(name, size, ":%s=", option->key);
    if (option->type == WORD) {
      sunTimerWordsAppend(name, size, "%s", option->words[(int)value]);
    } else if (option->type == DECIMAL) {
      sunTimerWordsAppendDecimal(name, size, value);
    } else {
      sunTimerWordsAppend(name, size, "%d", (int)value);
    }
  }
}
