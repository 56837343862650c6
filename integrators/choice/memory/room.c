#include "room.h"

#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Below these sizes, asking would cost more than a short solve. */
static const double least_tried = 1e6, least_looked_up = 32e6;

/* The number after `key` at the start of a line of a file; or `otherwise`. */
static double numberIn(const char* folder, const char* name, const char* key, double otherwise) {
  char text[FILENAME_MAX + 64];
  snprintf(text, sizeof text, "%s/%s", folder, name);
  FILE* file = fopen(text, "r");
  if (!file) return otherwise;
  double number = otherwise;
  while (fgets(text, sizeof text, file)) {
    if (strncmp(text, key, strlen(key)) != 0) continue;
    char* end = NULL;
    const double read = strtod(text + strlen(key), &end);
    if (end != text + strlen(key)) number = read;
    break;
  }
  fclose(file);
  return number;
}

/* The two versions of Linux's control groups. Cached files count as used, but give way. */
static const struct {
  const char *controller, *root, *limit, *used, *cached;
} versions[] = {{"::", "/sys/fs/cgroup", "memory.max", "memory.current", "file "},
                {":memory:", "/sys/fs/cgroup/memory", "memory.limit_in_bytes",
                 "memory.usage_in_bytes", "total_cache "}};

/* The least that is left in a group and those above it. */
static double leftInGroup(size_t version, const char* group) {
  char folder[FILENAME_MAX];
  snprintf(folder, sizeof folder, "%s%.*s/", versions[version].root, (int)strcspn(group, "\n"),
           group);
  double left = HUGE_VAL;
  for (char* end; (end = strrchr(folder + strlen(versions[version].root), '/'));) {
    *end = '\0';
    const double used = numberIn(folder, versions[version].used, "", 0) -
                        numberIn(folder, "memory.stat", versions[version].cached, 0);
    left = fmin(left, numberIn(folder, versions[version].limit, "", HUGE_VAL) - used);
  }
  return left;
}

static double leftOnLinux(void) {
  double left = 1024 * (numberIn("/proc", "meminfo", "MemAvailable:", HUGE_VAL) +
                        numberIn("/proc", "meminfo", "SwapFree:", 0));
  FILE* groups = fopen("/proc/self/cgroup", "r");
  if (!groups) return left;
  for (char line[FILENAME_MAX]; fgets(line, sizeof line, groups);) {
    for (size_t i = 0; i < sizeof versions / sizeof *versions; i++) {
      const char* found = strstr(line, versions[i].controller);
      if (found) left = fmin(left, leftInGroup(i, found + strlen(versions[i].controller)));
    }
  }
  fclose(groups);
  return left;
}

int sunTimerMemoryHolds(double bytes) {
  if (bytes < least_tried) return 1;
  if (bytes > (double)(SIZE_MAX / 2)) return 0;
  if (bytes >= least_looked_up && bytes > leftOnLinux()) return 0;
  void* volatile trial = malloc((size_t)bytes); /* or the compiler takes it to succeed */
  const int holds = trial != NULL;
  free(trial);
  return holds;
}

const char* sunTimerMemoryLack(double bytes, char* text, size_t size) {
  const int is_large = bytes >= 1e9;
  snprintf(text, size, "there is not enough memory: it would need about %.*f %s more", is_large,
           bytes / (is_large ? 1e9 : 1e6), is_large ? "GB" : "MB");
  return text;
}
