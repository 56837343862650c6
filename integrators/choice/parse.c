/* Reads and spells choices. */
#include "parse.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char* const solvers[] = {"dense",  "band",    "klu", "spgmr", "spfgmr",
                                      "spbcgs", "sptfqmr", "pcg", NULL};
static const char* const preconditioners[] = {"none", "band", "user", NULL};
static const char* const sides[] = {"left", "right", "both", NULL};
static const char* const jacobians[] = {"user", "dq", NULL};
static const char* const options[] = {"maxl", "side", "bandwidth", "mu", "ml", "jacobian", NULL};
enum { MAXL, SIDE, BANDWIDTH, MU, ML, JACOBIAN };
enum { MAX_KRYLOV_DIMENSION = 1000, MAX_BANDWIDTH = 1000000000 };

/* Adds to a text, as far as there is room. */
static void append(char* text, size_t size, const char* format, ...) {
  const size_t used = strlen(text);
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(text + used, size - used, format, arguments);
  va_end(arguments);
}

static int refuse(char* why, const char* cause) {
  append(why, CHOICE_MESSAGE_SIZE, "%s", cause);
  return -1;
}

/* Copies the text in lower case, whatever the locale, with blanks for all white space and "?" for
 * what else cannot be printed. Byte order marks and no-break spaces count as white. */
static void normalize(const char* text, char* copy) {
  for (; *text; text++) {
    const unsigned char c = (unsigned char)*text;
    const int rest = strncmp(text, "\xEF\xBB\xBF", 3) ? !strncmp(text, "\xC2\xA0", 2) : 2;
    if (rest || (c >= '\t' && c <= '\r')) {
      *copy++ = ' ';
    } else if (c >= 'A' && c <= 'Z') {
      *copy++ = (char)(c - 'A' + 'a');
    } else {
      *copy++ = (char)(c < ' ' || c > '~' ? '?' : c);
    }
    text += rest;
  }
  *copy = '\0';
}

/* Cuts off and returns the part of *rest before `separator`, without blanks at its ends. *rest
 * becomes what follows, or NULL. */
static char* cut(char** rest, char separator) {
  char* word = *rest + strspn(*rest, " ");
  char* end = strchr(word, separator);
  *rest = end ? end + 1 : NULL;
  if (!end) end = word + strlen(word);
  while (end > word && end[-1] == ' ') end--;
  *end = '\0';
  return word;
}

/* The index of `word` among the valid ones, or -1. */
static int find(const char* word, const char* what, const char* const* valid, char* why) {
  for (int i = 0; valid[i]; i++) {
    if (strcmp(word, valid[i]) == 0) return i;
  }
  append(why, CHOICE_MESSAGE_SIZE, *word ? "unknown %s '%.40s'" : "no %s%s", what, word);
  for (int i = 0; valid[i]; i++) {
    append(why, CHOICE_MESSAGE_SIZE, "%s%s", !i ? " (" : valid[i + 1] ? ", " : " or ", valid[i]);
  }
  return refuse(why, ")");
}

/* The value of a whole number, or -1. */
static int number(const char* word, const char* what, int low, int high, char* why) {
  const long long value = strtoll(word, NULL, 10);
  if (*word && !word[strspn(word, "0123456789")] && value >= low && value <= high)
    return (int)value;
  append(why, CHOICE_MESSAGE_SIZE, "%s is a whole number from %d to %d, not '%.40s'", what, low,
         high, word);
  return -1;
}

/* Stores an option's value, which is negative if it was bad. */
static int set(int* option, int value, const char* key, char* why) {
  if (value < 0) return -1;
  if (*option != CHOICE_UNSET && *option != value) {
    append(why, CHOICE_MESSAGE_SIZE, "%s contradicts an earlier option", key);
    return -1;
  }
  *option = value;
  return 0;
}

static int parseOption(char* text, sunTimerSpec* spec, char* why) {
  const char* key = cut(&text, '=');
  const char* value = text ? cut(&text, ':') : "";
  const int option = find(key, "option", options, why);
  if (option < 0) return -1;
  if (option == MAXL) {
    return set(&spec->maxl, number(value, key, 1, MAX_KRYLOV_DIMENSION, why), key, why);
  }
  if (option == SIDE) return set(&spec->side, find(value, key, sides, why), key, why);
  if (option == JACOBIAN) return set(&spec->jacobian, find(value, key, jacobians, why), key, why);
  const int width = number(value, key, 0, MAX_BANDWIDTH, why);
  if (option != ML && set(&spec->mu, width, key, why)) return -1;
  return option == MU ? 0 : set(&spec->ml, width, key, why);
}

/* Refuses what would have no effect, so that two names never stand for one configuration. */
static int checkOptions(const sunTimerSpec* spec, char* why) {
  const int direct = spec->solver < CHOICE_SPGMR;
  const int banded = spec->solver == CHOICE_BAND || spec->preconditioner == CHOICE_PRE_BAND;
  if (direct && spec->preconditioner != CHOICE_PRE_NONE) {
    return refuse(why, "a direct solver takes no preconditioner");
  }
  if (direct && spec->maxl != CHOICE_UNSET) return refuse(why, "maxl is for Krylov solvers");
  if (!banded && (spec->mu != CHOICE_UNSET || spec->ml != CHOICE_UNSET)) {
    return refuse(why, "a bandwidth is for band and +band");
  }
  if (spec->solver == CHOICE_KLU && spec->jacobian == CHOICE_JACOBIAN_DQ) {
    return refuse(why, "klu has no difference-quotient Jacobian");
  }
  if (spec->side == CHOICE_UNSET) return 0;
  if (spec->preconditioner == CHOICE_PRE_NONE) return refuse(why, "side needs a preconditioner");
  if (spec->solver == CHOICE_SPFGMR && spec->side != CHOICE_RIGHT) {
    return refuse(why, "spfgmr preconditions on the right only");
  }
  if (spec->solver == CHOICE_PCG && spec->side != CHOICE_LEFT) {
    return refuse(why, "pcg preconditions on the left only");
  }
  if (spec->side == CHOICE_BOTH && spec->preconditioner != CHOICE_PRE_USER) {
    return refuse(why, "side=both needs +user");
  }
  return 0;
}

sunTimerSpec sunTimerSpecPlain(int solver, int preconditioner) {
  return (sunTimerSpec){solver,       preconditioner, CHOICE_UNSET, CHOICE_UNSET,
                        CHOICE_UNSET, CHOICE_UNSET,   CHOICE_UNSET};
}

int sunTimerSpecParse(const char* text, sunTimerSpec* spec, char why[CHOICE_MESSAGE_SIZE]) {
  char copy[CHOICE_MAX_TEXT + 1];
  *why = '\0';
  if (strlen(text) > CHOICE_MAX_TEXT) {
    append(why, CHOICE_MESSAGE_SIZE, "a choice has at most %d bytes", CHOICE_MAX_TEXT);
    return -1;
  }
  normalize(text, copy);
  if (strchr(copy, ',')) return refuse(why, "give one choice, with a colon before each option");

  char* rest = copy;
  char* head = cut(&rest, ':');
  const int solver = find(cut(&head, '+'), "solver", solvers, why);
  if (solver < 0) return -1;
  const int preconditioner =
      head ? find(cut(&head, ':'), "preconditioner", preconditioners, why) : CHOICE_PRE_NONE;
  if (preconditioner < 0) return -1;
  *spec = sunTimerSpecPlain(solver, preconditioner);
  while (rest) {
    char* option = cut(&rest, ':');
    if (*option && parseOption(option, spec, why)) return -1;
  }
  return checkOptions(spec, why);
}

void sunTimerSpecName(const sunTimerSpec* spec, char name[CHOICE_NAME_SIZE]) {
  const size_t size = CHOICE_NAME_SIZE;
  snprintf(name, size, "%s", solvers[spec->solver]);
  if (spec->solver >= CHOICE_SPGMR) {
    append(name, size, "+%s", preconditioners[spec->preconditioner]);
  }
  if (spec->maxl != CHOICE_UNSET) append(name, size, ":maxl=%d", spec->maxl);
  if (spec->side != CHOICE_UNSET) append(name, size, ":side=%s", sides[spec->side]);
  if (spec->mu != spec->ml) {
    if (spec->mu != CHOICE_UNSET) append(name, size, ":mu=%d", spec->mu);
    if (spec->ml != CHOICE_UNSET) append(name, size, ":ml=%d", spec->ml);
  } else if (spec->mu != CHOICE_UNSET) {
    append(name, size, ":bandwidth=%d", spec->mu);
  }
  if (spec->jacobian != CHOICE_UNSET) append(name, size, ":jacobian=%s", jacobians[spec->jacobian]);
}
