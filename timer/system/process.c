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

static int splitTime(const time_t* now, struct tm* parts) { return gmtime_s(parts, now) == 0; }

int sunTimerIsRelative(const char* path) { return !strchr("/\\", path[0]) && path[1] != ':'; }
#else
#include <unistd.h>

void sunTimerProcessHost(char* text, size_t size) {
  if (gethostname(text, size) != 0) text[0] = '\0';
  text[size - 1] = '\0';
}

#ifdef __APPLE__
void sunTimerProcessCommand(char* text, size_t size) { snprintf(text, size, "%s", getprogname()); }
#else
void sunTimerProcessCommand(char* text, size_t size) {
  FILE* file = fopen("/proc/self/cmdline", "re");
  const size_t length = file ? fread(text, 1, size - 1, file) : 0;
  if (file) (void)fclose(file);
  for (size_t i = 0; i + 1 < length; i++) {
    if (!text[i]) text[i] = ' ';
  }
  text[length] = '\0';
}
#endif

static int splitTime(const time_t* now, struct tm* parts) { return gmtime_r(now, parts) != NULL; }

int sunTimerIsRelative(const char* path) { return path[0] != '/'; }
#endif

int sunTimerProcessId(void) { return (int)getpid(); }

void sunTimerProcessDate(char* text, size_t size) {
  const time_t now = time(NULL);
  struct tm parts;
  if (!splitTime(&now, &parts) || !strftime(text, size, "%Y-%m-%dT%H:%M:%SZ", &parts)) {
    text[0] = '\0';
  }
}

void sunTimerProcessFolder(char* text, size_t size) {
  if (!getcwd(text, (unsigned)size)) text[0] = '\0';
}
