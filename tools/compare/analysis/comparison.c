/* What the steps that fill a comparison, and the formats that read it, have in common. */
#include "comparison.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "command.h"
#include "profile/utf8.h"

Configuration* ranked(const Comparison* comparison, int place) {
  return &comparison->configurations[comparison->ranking[place]];
}

const char* keep(Comparison* comparison, char* text) {
  const char* kept = sunTimerProfileString(comparison->strings, text);
  free(text);
  return kept;
}

static void say(Texts* sentences, const char* format, va_list arguments) {
  char* sentence = formattedList(format, arguments);
  addText(sentences, need(sunTimerValidUtf8(sentence)));
  free(sentence);
}

void conclude(Comparison* comparison, const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  say(&comparison->verdict, format, arguments);
  va_end(arguments);
}

void addWarning(Comparison* comparison, const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  say(&comparison->warnings, format, arguments);
  va_end(arguments);
}

const char* spellRatio(char* text, double value) {
  int decimals = value >= 99.95 ? 0 : value >= 9.995 ? 1 : 2;
  if (value != 1 && fabs(value - 1) < 0.005) decimals = 3;
  int plain = value >= 0.1 && value < 1e6;
  snprintf(text, 32, plain ? "%.*f" : "%.*g", plain ? decimals : 2, value);
  return text;
}

void freeComparison(Comparison* comparison) {
  for (int i = 0; i < comparison->configuration_count; i++) {
    free(comparison->configurations[i].measurements);
    free(comparison->configurations[i].wall_measurements);
  }
  for (int i = 0; i < comparison->row_count; i++) free(comparison->rows[i].cells);
  free(comparison->configurations);
  free(comparison->ranking);
  free(comparison->rows);
  freeList(comparison->verdict.items);
  freeList(comparison->warnings.items);
  sunTimerProfileFree(comparison->strings);
}
