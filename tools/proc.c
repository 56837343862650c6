/* Reads the files of /proc. */
#include "proc.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "command.h"
#include "folder.h"

char* readTaskFile(pid_t thread, const char* name) {
  const Texts pieces = readPieces(PATH("/proc/%d/task/%d/%s", thread, thread, name), '\0');
  char* text = need(strdup(pieces.count ? pieces.items[0] : ""));
  freeList(pieces.items);
  return text;
}

unsigned long long statusNumber(pid_t thread, const char* key, int base) {
  char *status = readTaskFile(thread, "status"), *label = formatted("\n%s:", key);
  const char* line = strstr(status, label);
  const unsigned long long number = line ? strtoull(line + strlen(label), NULL, base) : 0;
  free(label);
  free(status);
  return number;
}

const char* statField(const char* stat, int number) {
  const char* field = strrchr(stat, ')'); /* it ends the second, a name that may hold spaces */
  for (int i = 2; field && i < number; i++) field = strchr(field + 1, ' ');
  return field ? field + 1 : NULL;
}

double statSeconds(pid_t thread, int number) {
  char* stat = readTaskFile(thread, "stat");
  const char* field = statField(stat, number);
  const double ticks = field ? strtod(field, NULL) : NAN;
  free(stat);
  return ticks / (double)sysconf(_SC_CLK_TCK);
}

void addPid(Pids* pids, pid_t pid) {
  pids->items = need(sunTimerGrow(pids->items, pids->count, sizeof pid));
  pids->items[pids->count++] = pid;
}

int hasPid(const Pids* pids, pid_t pid) {
  for (int i = 0; i < pids->count; i++) {
    if (pids->items[i] == pid) return 1;
  }
  return 0;
}

Pids childrenOf(pid_t thread) {
  Pids children = {0};
  char* text = readTaskFile(thread, "children");
  long pid = 0;
  for (char* rest = text; (pid = strtol(rest, &rest, 10)) > 0;) addPid(&children, (pid_t)pid);
  free(text);
  return children;
}
