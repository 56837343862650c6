/* Numbers as reports spell them. */
#include "figures.h"

#include <math.h>
#include <stdio.h>

double sunTimerShare(double part, double whole) {
  if (!(part > 0 && whole > 0)) return 0;
  return part < whole ? part / whole : 1;
}

const char* sunTimerSpellSeconds(char* text, double seconds) {
  static const char* const units[] = {"s", "ms", "us", "ns"};
  int unit = 0;
  for (; seconds > 0 && seconds < 0.9995 && unit < 3; unit++) seconds *= 1000;
  if (seconds > 0 && seconds < 1e9) {
    int decimals = (seconds < 99.95) + (seconds < 9.995);
    snprintf(text, SUNTIMER_FIGURE_SIZE, "%.*f %s", decimals, seconds, units[unit]);
  } else {
    snprintf(text, SUNTIMER_FIGURE_SIZE, "%.3g s", seconds);
  }
  return text;
}

const char* sunTimerSpellDuration(char* text, double seconds) {
  static const struct {
    const char* name;
    double seconds;
  } units[] = {{"years", 365.25 * 86400}, {"days", 86400}, {"h", 3600}, {"min", 60}, {"s", 1}};
  size_t i = 0;
  while (units[i].seconds > 1 && seconds < 2 * units[i].seconds) i++;
  snprintf(text, SUNTIMER_FIGURE_SIZE, "%.3g %s", ceil(seconds / units[i].seconds), units[i].name);
  return text;
}

const char* sunTimerSpellPercent(char* text, double share) {
  if (share > 0 && share < 0.0005) {
    snprintf(text, SUNTIMER_FIGURE_SIZE, "<0.1%%");
  } else {
    snprintf(text, SUNTIMER_FIGURE_SIZE, "%.1f%%", 100 * share);
  }
  return text;
}

const char* sunTimerSpellCount(char* text, double count) {
  if (fabs(count) < 1e15) {
    snprintf(text, SUNTIMER_FIGURE_SIZE, "%.*f", count != floor(count), count);
  } else {
    snprintf(text, SUNTIMER_FIGURE_SIZE, "%.4g", count);
  }
  return text;
}

const char* sunTimerSpellValue(char* text, double value) {
  if (value == floor(value)) return sunTimerSpellCount(text, value);
  snprintf(text, SUNTIMER_FIGURE_SIZE, "%g", value);
  return text;
}

const char* sunTimerSpellSpan(char* text, double begin, double end) {
  double size = fmax(fabs(begin), fabs(end));
  double width = fabs(end - begin);
  int digits = 4;
  while (digits < 17 && width > 0 && width * pow(10, digits - 2) < size) digits++;
  snprintf(text, SUNTIMER_FIGURE_SIZE, "%.*g to %.*g", digits, begin, digits, end);
  return text;
}
