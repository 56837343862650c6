/* Facts about this process. */
#include "process.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#ifdef _WIN32
#include <direct.h>
#include <process.h>
#include <windows.h>

void sunTimerProcessHost(char* text, size_t size) {
  DWORD length = (DWORD)size;
  if (!GetComputerNameA(text, &length)) text[0] = '\0';
}

void sunTimerProcessCommand(char* text, size_t size) {
  snprintf(text, size, "%s", GetCommandLineA());
}

long long sunTimerProcessMoment(void) { return (long long)GetTickCount64() * 1000000; }

int sunTimerIsRelative(const char* path) { return !strchr("/\\", path[0]) && path[1] != ':'; }
#else
#include <fcntl.h>
#include <unistd.h>

void sunTimerProcessHost(char* text, size_t size) {
  if (gethostname(text, size) != 0) text[0] = '\0';
  text[size - 1] = '\0';
}

#ifdef __APPLE__
void sunTimerProcessCommand(char* text, size_t size) { snprintf(text, size, "%s", getprogname()); }
#else
void sunTimerProcessCommand(char* text, size_t size) {
  const int file = open("/proc/self/cmdline", O_RDONLY | O_CLOEXEC);
  const ssize_t count = file < 0 ? 0 : read(file, text, size - 1);
  const size_t length = count < 0 ? 0 : (size_t)count;
  if (file >= 0) close(file);
  for (size_t i = 0; i + 1 < length; i++) {
    if (!text[i]) text[i] = ' ';
  }
  text[length] = '\0';
}
#endif

long long sunTimerProcessMoment(void) {
  struct timespec now = {0, 0};
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1000000000LL + now.tv_nsec;
}

int sunTimerIsRelative(const char* path) { return path[0] != '/'; }
#endif

int sunTimerProcessId(void) { return (int)getpid(); }

static int daysIn(int year, int month) {
  static const int days[] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
  const int is_leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
  return days[month] + (month == 1 && is_leap);
}

/* Not by gmtime, which takes a lock and allocates: the caller may be in a signal handler. */
void sunTimerProcessDate(char* text, size_t size) {
  const long long now = (long long)time(NULL);
  const int second = (int)(now % 86400);
  int day = (int)(now / 86400);
  int months = 1970 * 12;
  for (; day >= daysIn(months / 12, months % 12); months++) day -= daysIn(months / 12, months % 12);
  snprintf(text, size, "%04d-%02d-%02dT%02d:%02d:%02dZ", months / 12, months % 12 + 1, day + 1,
           second / 3600, second / 60 % 60, second % 60);
}

void sunTimerProcessFolder(char* text, size_t size) {
  if (!getcwd(text, (unsigned)size)) text[0] = '\0';
}
