/* From the patterns in the environment to the paths of one process's files. */
#include "paths.h"

#include <errno.h>
#include <string.h>

#include "../system/process.h"
#include "../system/stream.h"
#include "../write/formats.h"
#include "../write/write.h"
#include "copies.h"
#include "environment.h"

/* A path under construction. `length` passes the limit once it does not fit. */
typedef struct {
  char* text;
  size_t length;
} Path;

static void append(Path* path, const char* text, size_t length) {
  if (path->length + length < SUNTIMER_MAX_PATH) memcpy(path->text + path->length, text, length);
  path->length += length;
}

static void appendNumber(Path* path, const char* prefix, int number) {
  char text[32];
  append(path, text, (size_t)snprintf(text, sizeof text, "%s%d", prefix, number));
}

int sunTimerExpand(const char* pattern, const sunTimerPlace* place, char* text) {
  Path path = {.text = text};
  const char* extension = strrchr(pattern, '.');
  if (!extension || strpbrk(extension, "/\\%")) extension = pattern + strlen(pattern);
  if (sunTimerIsRelative(pattern) && *place->folder) {
    append(&path, place->folder, strlen(place->folder));
    append(&path, "/", 1);
  }
  int has_rank = 0;
  for (const char* c = pattern; c < extension; c++) {
    const int code = *c == '%' ? *++c : 0;
    has_rank |= code == 'r';
    if (code == 'r' || code == 'p') {
      appendNumber(&path, "", code == 'r' ? place->rank : place->pid);
    } else {
      append(&path, code == 'h' ? place->host : c, code == 'h' ? strlen(place->host) : 1);
    }
  }
  if (!has_rank && place->one_of_several) appendNumber(&path, ".", place->rank);
  if (place->needs_id && !sunTimerPatternHasId(pattern)) appendNumber(&path, ".pid", place->pid);
  if (place->suffix) append(&path, place->suffix, strlen(place->suffix));
  append(&path, extension, strlen(extension));
  if (path.length < SUNTIMER_MAX_PATH) text[path.length] = '\0';
  return path.length < SUNTIMER_MAX_PATH;
}

sunTimerPlace sunTimerThisPlace(char* host, size_t size) {
  sunTimerProcessHost(host, size);
  return (sunTimerPlace){.folder = sunTimerThisProcess()->folder,
                         .host = host,
                         .pid = sunTimerProcessId(),
                         .needs_id = sunTimerThisProcess()->needs_id,
                         .rank = sunTimerSettings.rank,
                         .one_of_several = sunTimerSettings.one_of_several};
}

int sunTimerPatternHasId(const char* pattern) {
  const char* code = strchr(pattern, '%');
  while (code && code[1] != 'p') code = strchr(code + 2, '%');
  return code != NULL;
}

int sunTimerPathOf(const char* pattern, const char* suffix, char* path) {
  char host[256];
  sunTimerPlace place = sunTimerThisPlace(host, sizeof host);
  place.suffix = suffix;
  if (sunTimerExpand(pattern, &place, path)) return 1;
  errno = ENAMETOOLONG;
  sunTimerSayNotWritten(pattern, SUNTIMER_ERR_WRITE);
  return 0;
}

int sunTimerSayNotWritten(const char* target, int status) {
  const char* cause = status == SUNTIMER_ERR_FORMAT
                          ? "the name must end in " SUNTIMER_EXTENSIONS(SUNTIMER_FORMATS)
                      : status == SUNTIMER_ERR_MEMORY ? "out of memory"
                      : status == SUNTIMER_ERR_LIMIT  ? "too large"
                                                      : strerror(errno);
  FILE* errors = sunTimerStreamBeside(stderr);
  fputs("suntimer: cannot write ", errors);
  sunTimerPutPlain(target, errors);
  fprintf(errors, ": %s\n", cause);
  sunTimerStreamClose(errors);
  return status;
}
