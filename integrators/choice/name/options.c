#include "options.h"

#include "words.h"

#define WHOLE(least, most) .type = CHOICE_WHOLE, .low = (least), .high = (most)
#define DECIMAL(least, most) .type = CHOICE_DECIMAL, .low = (least), .high = (most)
#define WORDS(...) .type = CHOICE_WORD, .words = ((const char* const[]){__VA_ARGS__, NULL})
#define TABLE() .type = CHOICE_TABLE
#define OPTION(name, member_type, values, bit, text)                                               \
  {.key = #name,                                                                                   \
   values,                                                                                         \
   .needs = CHOICE_TAKES_##bit,                                                                    \
   .help = (text),                                                                                 \
   .member = offsetof(sunTimerSpec, name),                                                         \
   .is_double = sizeof(member_type) == sizeof(double)},

#define VALUES_INT WHOLE
#define VALUES_LONG WHOLE
#define VALUES_REAL DECIMAL
#define SETTING(name, setter_type, least, most, when, cvode, ida, arkode, kinsol, text)            \
  {.key = #name,                                                                                   \
   VALUES_##setter_type(least, most),                                                              \
   .help = (text),                                                                                 \
   .member = offsetof(sunTimerSpec, settings[SUNTIMER_SETTING_##name]),                            \
   .is_double = 1},

/* clang-format off */
const sunTimerOption sunTimerOptions[] = {
    {.key = "method", WORDS("bdf", "adams", "implicit", "explicit"),
     .help = "CVODE's method, or how ARKStep treats the whole function",
     .member = offsetof(sunTimerSpec, treatment)},
    CHOICE_OPTIONS(OPTION)
    SUNTIMER_SETTINGS(SETTING)
    {.key = "pattern", .type = CHOICE_PATH, .needs = CHOICE_TAKES_PATTERN,
     .help = "a pattern to start from, in Matrix Market format"},
    {.key = NULL}};
/* clang-format on */

double sunTimerOptionValue(const sunTimerOption* option, const sunTimerSpec* spec) {
  const void* member = (const char*)spec + option->member;
  return option->is_double ? *(const double*)member : *(const int*)member;
}

void sunTimerOptionSet(const sunTimerOption* option, sunTimerSpec* spec, double value) {
  void* member = (char*)spec + option->member;
  if (option->is_double) {
    *(double*)member = value;
  } else {
    *(int*)member = (int)value;
  }
}

void sunTimerOptionSayValues(const sunTimerOption* option, char* text, size_t size) {
  if (option->type == CHOICE_PATH) {
    sunTimerWordsAppend(text, size, "the name of a file");
  } else if (option->type == CHOICE_TABLE) {
    sunTimerWordsAppend(text, size, "a name such as ARKODE_CASH_KARP_6_4_5");
  } else if (option->type == CHOICE_WORD) {
    sunTimerWordsAppendList(text, size, option->words, sizeof *option->words);
  } else {
    sunTimerWordsAppend(text, size, "a %snumber from %.10g to %.10g",
                        option->type == CHOICE_WHOLE ? "whole " : "", option->low, option->high);
  }
}

void sunTimerOptionSayNames(const sunTimerOption* option, char* text, size_t size) {
  const char* separator = "";
  for (const sunTimerMethod* row = sunTimerMethods; row->name; row++) {
    if (!(row->options & option->needs)) continue;
    sunTimerWordsAppend(text, size, "%s%s", separator, row->name);
    separator = ", ";
  }
  for (const sunTimerPreconditioner* row = sunTimerPreconditioners; row->name; row++) {
    if (!(row->options & option->needs)) continue;
    sunTimerWordsAppend(text, size, "%s+%s", separator, row->name);
    separator = ", ";
  }
}
