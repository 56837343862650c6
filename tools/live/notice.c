/* Reads the name of a process's notice. */
#include "notice.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "command.h"
#include "folder.h"
#include "system/process.h"

static const char mark[] = "running.";

/* Cuts off and returns what follows the last dot. */
static char* lastField(char* text) {
  char* dot = strrchr(text, '.');
  if (!dot) return text + strlen(text);
  *dot = '\0';
  return dot + 1;
}

int parseNotice(const char* path, Notice* notice) {
  char own_host[256];
  if (!startsWith(lastName(path), mark)) return 0;
  char* fields = formatted("%s", lastName(path) + strlen(mark));
  char* rest = lastField(fields);
  notice->moment = strtoll(rest, &rest, 16);
  const uintptr_t address = *rest == '-' ? (uintptr_t)strtoull(rest + 1, NULL, 16) : 0;
  memcpy(&notice->beacon, &address, sizeof address);
  notice->pid = (pid_t)strtol(lastField(fields), NULL, 10);
  sunTimerProcessHost(own_host, sizeof own_host);
  notice->is_on_this_host = !strcmp(fields, own_host);
  free(fields);
  return 1;
}
