/* Messages, memory, options and clocks, for every verb. */
#include "command.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "write/write.h"

void* need(void* allocated) {
  if (allocated) return allocated;
  fputs("suntimer: out of memory\n", stderr);
  exit(EXIT_USAGE);
}

char* formattedList(const char* format, va_list arguments) {
  char* text = NULL;
  return need(vasprintf(&text, format, arguments) < 0 ? NULL : text);
}

char* formatted(const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  char* text = formattedList(format, arguments);
  va_end(arguments);
  return text;
}

void append(char** text, const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  char* tail = formattedList(format, arguments);
  va_end(arguments);
  char* whole = formatted("%s%s", *text ? *text : "", tail);
  free(tail);
  free(*text);
  *text = whole;
}

int complain(const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  char* message = formattedList(format, arguments);
  va_end(arguments);
  fputs("suntimer: ", stderr);
  sunTimerPutPlain(message, stderr);
  putc('\n', stderr);
  free(message);
  return EXIT_USAGE;
}

int giveHelp(const char* help) {
  fputs(help, stdout);
  return HELP_GIVEN;
}

int nextOption(int argc, char** argv, const char* letters, const struct option* options) {
  int letter = getopt_long(argc, argv, letters, options, NULL);
  if (letter == ':') {
    complain("%s needs a value; see 'suntimer %s --help'", argv[optind - 1], argv[0]);
  } else if (letter == '?' && optopt && strncmp(argv[optind - 1], "--", 2) != 0) {
    complain("unknown option -%c; see 'suntimer %s --help'", optopt, argv[0]);
  } else if (letter == '?') {
    complain("unknown option %s; see 'suntimer %s --help'", argv[optind - 1], argv[0]);
  }
  return letter == ':' ? '?' : letter;
}

static const char* skipSpaces(const char* text) {
  while (isspace((unsigned char)*text)) text++;
  return text;
}

int parseNumber(const char* text, const char* unit, double* value) {
  char* end = NULL;
  *value = strtod(text, &end);
  const char* rest = skipSpaces(end);
  if (strncmp(rest, unit, strlen(unit)) == 0) rest = skipSpaces(rest + strlen(unit));
  return end != text && !*rest && isfinite(*value);
}

int checkWritten(const char* path, int status) {
  if (status == SUNTIMER_SUCCESS) return EXIT_OK;
  const char* cause = status == SUNTIMER_ERR_WRITE    ? strerror(errno)
                      : status == SUNTIMER_ERR_MEMORY ? "out of memory"
                                                      : "the data does not fit this format";
  return complain("%s: cannot write: %s", path, cause);
}

double secondsOn(clockid_t clock) {
  struct timespec time;
  clock_gettime(clock, &time);
  return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

double secondsNow(void) { return secondsOn(CLOCK_MONOTONIC); }

sunTimerProfile* untimedProfile(double seconds) {
  sunTimerProfile* profile = need(sunTimerProfileCreate());
  sunTimerLocation* location = need(sunTimerProfileAddLocation(profile, 0, 0, ""));
  sunTimerNode* root = need(sunTimerProfileAddNode(profile, location, -1, "run"));
  root->calls = 1;
  root->seconds = root->min_seconds = root->max_seconds = profile->wall_seconds = seconds;
  return profile;
}
