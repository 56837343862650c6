#include "printed.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "command.h"

/* Most users know \d, which POSIX lacks. */
static char* withDigitClasses(const char* text) {
  char* pattern = formatted("%s", "");
  const char* set = NULL; /* the first member of the bracket expression that `c` is in */
  for (const char* c = text; *c; c++) {
    if (c[0] == '\\' && c[1] == 'd') {
      append(&pattern, "%s", set ? "0-9" : "[0-9]");
      c++;
    } else if (c[0] == '\\' && c[1] && !set) {
      append(&pattern, "%.2s", c++);
    } else {
      if (*c == '[' && !set) set = c + 1 + (c[1] == '^');
      if (*c == ']' && set && c > set && c[-1] != ':') set = NULL;
      append(&pattern, "%c", *c);
    }
  }
  return pattern;
}

int addResultPattern(ResultPatterns* patterns, const char* text) {
  regex_t expression;
  char* pattern = withDigitClasses(text);
  const int error = regcomp(&expression, pattern, REG_EXTENDED);
  free(pattern);
  if (error) {
    char cause[128];
    regerror(error, &expression, cause, sizeof cause);
    return complain("--result takes a POSIX extended regular expression, not '%s': %s", text,
                    cause);
  }
  const int groups = (int)expression.re_nsub;
  if (groups && patterns->group_count + groups <= MAX_RESULT_GROUPS) {
    patterns->expressions[patterns->count++] = expression;
    patterns->group_count += groups;
    return EXIT_OK;
  }
  regfree(&expression);
  if (groups) return complain("--result takes at most %d groups in all", MAX_RESULT_GROUPS);
  return complain("--result needs parentheses around the number, as in 'delay = (\\S+)', not '%s'",
                  text);
}

void freeResultPatterns(ResultPatterns* patterns) {
  for (int i = 0; i < patterns->count; i++) regfree(&patterns->expressions[i]);
}

static double lastPlace(const char* number, const char* end) {
  const char* point = memchr(number, '.', (size_t)(end - number));
  if (!point) return 0;
  const size_t decimals = strspn(point + 1, "0123456789");
  const char* exponent = point + 1 + decimals;
  const double power = exponent < end ? strtod(exponent + 1, NULL) : 0;
  return pow(10, power - (double)decimals);
}

/* A group may capture a whole row. Digits within a name, as in "CO2", are no number. */
static void addNumbers(char* text, int group, Printed* printed) {
  for (char* c = text; *c; c++) { /* Fortran's exponents */
    if (c > text && tolower(*c) == 'd' && isdigit(c[-1]) && c[1] && strchr("+-", c[1])) *c = 'e';
  }
  for (char *c = text, *end = NULL; *c; c = end) {
    const double value = strtod(c, &end);
    if (end > c && (isfinite(value) || !isalpha(*end))) {
      printed->numbers =
          need(sunTimerGrow(printed->numbers, printed->count, sizeof(PrintedNumber)));
      printed->numbers[printed->count++] = (PrintedNumber){value, lastPlace(c, end), group};
      continue;
    }
    for (end = c + 1; isalpha(*c) && (isalnum(*end) || *end == '_');) end++;
  }
}

static void readLine(const regex_t* expression, int first_group, const char* line,
                     Printed* printed) {
  regmatch_t matches[1 + MAX_RESULT_GROUPS];
  for (int flags = 0; *line && !regexec(expression, line, 1 + expression->re_nsub, matches, flags);
       flags = REG_NOTBOL) {
    regoff_t read_until = 0; /* so that a group within another is not read again */
    for (size_t i = 1; i <= expression->re_nsub; i++) {
      if (matches[i].rm_so < read_until) continue;
      read_until = matches[i].rm_eo;
      char* text = formatted("%.*s", (int)(read_until - matches[i].rm_so), line + matches[i].rm_so);
      addNumbers(text, first_group + (int)i - 1, printed);
      free(text);
    }
    line += matches[0].rm_eo ? matches[0].rm_eo : 1;
  }
}

void readPrinted(const ResultPatterns* patterns, const char* path, Printed* printed) {
  FILE* stream = patterns->count ? fopen(path, "r") : NULL;
  if (!stream) return;
  char* line = NULL;
  for (size_t size = 0; getline(&line, &size, stream) > 0;) {
    size_t length = strlen(line);
    while (length && strchr("\r\n", line[length - 1])) line[--length] = 0;
    for (int i = 0, group = 0; i < patterns->count; i++) {
      readLine(&patterns->expressions[i], group, line, printed);
      group += (int)patterns->expressions[i].re_nsub;
    }
  }
  free(line);
  fclose(stream);
}

static double errorBetween(PrintedNumber expected, PrintedNumber found) {
  if (expected.value == found.value || (isnan(expected.value) && isnan(found.value))) return 0;
  if (!isfinite(expected.value) || !isfinite(found.value)) return INFINITY;
  /* %g drops trailing zeros, so the finer of the two is what the format gives. */
  const double rounding = expected.last_place && found.last_place
                              ? fmin(expected.last_place, found.last_place)
                              : expected.last_place + found.last_place;
  const double difference = fmax(0, fabs(found.value - expected.value) - rounding);
  return difference / fabs(expected.value ? expected.value : found.value);
}

int comparePrinted(const Printed* reference, const Printed* printed,
                   double errors[MAX_RESULT_GROUPS]) {
  for (int i = 0; i < MAX_RESULT_GROUPS; i++) errors[i] = 0;
  if (printed->count != reference->count) return 0;
  for (int i = 0; i < printed->count; i++) {
    const int group = reference->numbers[i].group;
    if (printed->numbers[i].group != group) return 0;
    errors[group] = fmax(errors[group], errorBetween(reference->numbers[i], printed->numbers[i]));
  }
  return 1;
}
