/* Looks for the cause in how the run ended, and in the files that its processes had loaded. */
#include "unrecorded.h"

#include <search.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "command.h"
#include "folder.h"
#include "mapped_file.h"
#include "notes.h"

#define SUNDIALS_LIBRARY "libsundials_" /* how the names of SUNDIALS' libraries begin */
#define STEP_FOR_LOADER "add the folder of its libraries to LD_LIBRARY_PATH"

/* From the least telling to the most. Probes reach a shared or an instrumented SUNDIALS. */
typedef enum { NO_SUNDIALS, REACHABLE, STATIC_COPY } Content;

typedef struct {
  void* seen; /* a tree of the paths so far */
  Content content;
  char* path; /* of the first file that has it */
} Search;

/* Each package has this message, which outlasts `strip`. It is put together here so that this
 * command does not pass for a copy itself. */
static int holdsSolver(const Bytes* file) {
  static const char* const packages[] = {"cvode", "ida", "arkode", "kinsol"};
  for (const char* at = NULL; (at = findText(file, at, "_mem = NULL illegal")); at++) {
    for (size_t i = 0; i < sizeof packages / sizeof *packages; i++) {
      const size_t length = strlen(packages[i]);
      if ((size_t)(at - file->data) >= length && !memcmp(at - length, packages[i], length))
        return 1;
    }
  }
  return 0;
}

static Content contentOf(const char* path) {
  static const char elf[] = "\177ELF";
  if (startsWith(lastName(path), SUNDIALS_LIBRARY)) return REACHABLE;
  Bytes file;
  mapFile(path, &file);
  Content content = NO_SUNDIALS;
  if (file.size > strlen(elf) && !memcmp(file.data, elf, strlen(elf)) && holdsSolver(&file))
    content = findText(&file, NULL, "SUNTIMER_OUTPUT") ? REACHABLE : STATIC_COPY;
  unmapFile(&file);
  return content;
}

static int comparePaths(const void* a, const void* b) { return strcmp(a, b); }

static void examine(const char* path, Search* search) {
  if (search->content == STATIC_COPY || tfind(path, &search->seen, comparePaths)) return;
  need(tsearch(formatted("%s", path), &search->seen, comparePaths));
  const Content content = contentOf(path);
  if (content <= search->content) return;
  free(search->path);
  search->path = formatted("%s", path);
  search->content = content;
}

/* The preload library lists them at a process's exit, one a line. */
static void examineLoaded(const char* folder, Search* search) {
  const Texts paths = readPieces(PATH("%s/loaded", folder), '\n');
  for (int i = 0; i < paths.count; i++) examine(paths.items[i], search);
  freeList(paths.items);
}

/* A static program takes no preload library. It may be any word, as after mpirun, or a part of one,
 * as after sh -c. */
static void examineWords(char* const* argv, Search* search) {
  for (; *argv; argv++) {
    char* parts = formatted("%s", *argv);
    char* rest = parts;
    for (const char* part = *argv; part; part = strsep(&rest, " \t\n;&|()<>'\"")) {
      char* program = findProgram(part);
      if (program) examine(program, search);
      free(program);
    }
    free(parts);
  }
}

static char* causeInFiles(const Launch* launch, const char* folder, Outcome* outcome) {
  Search search = {0};
  examineWords(launch->argv, &search);
  examineLoaded(folder, &search);
  char* cause = NULL;
  if (search.content == STATIC_COPY) {
    outcome->is_out_of_reach = 1;
    outcome->static_copy = formatted("%s", search.path);
    cause = formatted("%s holds a static copy of SUNDIALS, which no probe can reach; if you "
                      "build it yourself, link it with shared or instrumented libraries",
                      search.path);
  } else if (search.content == REACHABLE) {
    cause = formatted("no solver was called, though SUNDIALS was loaded from %.*s",
                      (int)(lastName(search.path) - search.path), search.path);
  } else {
    cause = formatted(
        "no process was seen to load SUNDIALS; if the loader cannot find it, " STEP_FOR_LOADER);
  }
  tdestroy(search.seen, free);
  free(search.path);
  return cause;
}

static int isSwitchedOff(void) {
  static const char* const words[] = {"0", "off", "no", "false"};
  const char* value = getenv("SUNTIMER_ENABLE");
  char word[8] = "";
  if (value) sscanf(value, "%7s", word);
  for (size_t i = 0; i < sizeof words / sizeof *words; i++) {
    if (!strcasecmp(word, words[i])) return 1;
  }
  return 0;
}

char* whyUnrecorded(const Launch* launch, Outcome* outcome, const char* noted, const char* folder) {
  static const char remedy[] = "with SUNTIMER_INTERVAL=SECONDS it saves its results as it goes";
  if (isSwitchedOff()) return formatted("SUNTIMER_ENABLE turns recording off");
  if (outcome->signal && (outcome->unfinished || !noted)) {
    return formatted("the program was ended by signal %d (%s); %s", outcome->signal,
                     strsignal(outcome->signal), remedy);
  }
  if (outcome->unfinished) return formatted("a process did not save its results; %s", remedy);
  outcome->is_out_of_reach = noted != NULL;
  return noted ? formatted("%s", noted) : causeInFiles(launch, folder, outcome);
}

void noteMissingLibrary(const char* log) {
  Bytes errors;
  mapFile(PATH("%s/" STDERR_LOG, log), &errors);
  const char* name = findText(&errors, NULL, SUNDIALS_LIBRARY);
  if (name && findText(&errors, name, ": cannot open shared object file"))
    showNote("the loader cannot find the program's SUNDIALS; " STEP_FOR_LOADER);
  unmapFile(&errors);
}
