/* Reads the files of /proc. */
#include "proc.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "command.h"

char* readTaskFile(pid_t thread, const char* name) {
  char *path = formatted("/proc/%d/task/%d/%s", thread, thread, name), *text = NULL;
  size_t capacity = 0;
  FILE* file = fopen(path, "re");
  free(path);
  const int is_read = file && getdelim(&text, &capacity, '\0', file) > 0;
  if (file) fclose(file);
  if (is_read) return text;
  free(text);
  return formatted("%s", "");
}

unsigned long long statusNumber(pid_t thread, const char* key, int base) {
  char *status = readTaskFile(thread, "status"), *label = formatted("\n%s:", key);
  const char* line = strstr(status, label);
  const unsigned long long number = line ? strtoull(line + strlen(label), NULL, base) : 0;
  free(label);
  free(status);
  return number;
}
