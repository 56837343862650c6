/* GCC's counts, through gcov's JSON: one mark for each line. */
#include <errno.h>
#include <jansson.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "command.h"
#include "folder.h"
#include "listing.h"
#include "tool.h"

#define ADVICE "GCOV can name the gcov of the GCC that built the program"

/* The file for an object, whose path without extension was `stem` at compile time: there, beside
 * the binary, or in the current folder. Returns its real path, or NULL. */
static char* findBeside(const char* stem, const char* extension, const Binary* binary) {
  int folder = (int)(lastName(binary->path) - binary->path);
  char* found = realpath(PATH("%s%s", stem, extension), NULL);
  if (!found)
    found = realpath(PATH("%.*s%s%s", folder, binary->path, lastName(stem), extension), NULL);
  return found ? found : realpath(PATH("%s%s", lastName(stem), extension), NULL);
}

/* The executions that a .gcda file holds, which gcov's JSON lacks; 0 if it does not say. It is -1
 * for a file that is cut short, which gcov would read as counts of zero. */
static long long executionsIn(const char* path) {
  const uint32_t summary = 0xa1000000;
  Bytes bytes;
  mapFile(path, &bytes);
  const uint32_t* words = (const void*)bytes.data;
  size_t count = bytes.size / sizeof *words;
  long long executions = count < 8 ? -1 : 0;
  if (!executions && (words[3] == summary || words[4] == summary)) {
    /* Records of a tag and a length follow, and then a zero. GCC 12 made the header a word longer,
     * and began to give lengths in bytes. A negative length stands for counters of zero. */
    size_t at = words[4] == summary ? 4 : 3, unit = at == 4 ? sizeof *words : 1;
    executions = words[at + 2];
    while (at + 1 < count && words[at]) {
      at += 2 + (words[at + 1] > INT32_MAX ? 0 : words[at + 1] / unit);
    }
    if (at >= count || words[at]) executions = -1;
  }
  unmapFile(&bytes);
  return executions;
}

static int complainDamaged(const Listing* listing, const char* counts) {
  return complain("%s or its .gcno file is damaged; remove it, then build %s and run it again",
                  shortPath(counts), listing->program);
}

static int addFile(Listing* listing, const json_t* data, const char* folder, const char* notes) {
  const char* name = json_string_value(json_object_get(data, "file"));
  const json_t *lines = json_object_get(data, "lines"), *entry;
  if (!name || !json_array_size(lines)) return EXIT_OK;
  char* path = *name == '/' || !folder ? formatted("%s", name) : formatted("%s/%s", folder, name);
  ListedFile* file;
  int status = listFile(listing, path, notes, &file);
  free(path);
  for (size_t i = 0; file && !status && (entry = json_array_get(lines, i)); i++) {
    json_int_t line = json_integer_value(json_object_get(entry, "line_number"));
    json_int_t count = json_integer_value(json_object_get(entry, "count"));
    if (line > file->source.line_count) {
      status = complainChanged(file->path, listing->program);
    } else if (line > 0 && count >= 0) {
      addMark(file, (int)line - 1, indentOf(&file->source.lines[line - 1]), count);
    }
  }
  return status;
}

/* Names the cause if gcov has failed, which it may do with an exit status of 0. */
static int judgeGcov(const Listing* listing, const Tool* tool, int parsed, const char* notes,
                     const char* counts) {
  const char* errors = tool->errors;
  if (strstr(errors, "stamp mismatch")) {
    return complain("%s holds the counts of another build; remove it and run %s again",
                    shortPath(counts), listing->program);
  }
  if (strstr(errors, "', prefer")) {
    return complain("%s is not of the version of %s; " ADVICE ", and Clang needs "
                    "-fprofile-instr-generate -fcoverage-mapping in place of --coverage",
                    shortPath(notes), tool->argv[0]);
  }
  if (strstr(errors, ".gcda:") || strstr(errors, ".gcno:not") || strstr(errors, ".gcno:corrupt")) {
    return complainDamaged(listing, counts);
  }
  if (tool->failed || !parsed) return complainOfTool(tool, ADVICE ", which must be 9 or later");
  return EXIT_OK;
}

/* gcov wants an object's two files side by side, so it gets links to them. */
static int runGcov(Listing* listing, const char* notes, const char* counts) {
  char* scratch = makeScratch();
  if (!scratch) return EXIT_USAGE;
  const char* notes_link = PATH("%s/object.gcno", scratch);
  const char* counts_link = PATH("%s/object.gcda", scratch);
  const char* argv[] = {"gcov", "--json-format", "--stdout", counts_link, NULL};
  Tool tool = {0};
  int status = EXIT_USAGE;
  if (symlink(notes, notes_link) || symlink(counts, counts_link)) {
    complain("%s: cannot write: %s", scratch, strerror(errno));
  } else {
    status = runNamedTool(&tool, argv, "GCOV", "gcc");
  }
  json_t* data = status ? NULL : json_loadb(tool.output, tool.output_size, 0, NULL);
  if (!status) status = judgeGcov(listing, &tool, data != NULL, notes, counts);

  const char* folder = json_string_value(json_object_get(data, "current_working_directory"));
  const json_t *files = json_object_get(data, "files"), *file;
  for (size_t i = 0; !status && (file = json_array_get(files, i)); i++) {
    status = addFile(listing, file, folder, notes);
  }
  json_decref(data);
  freeTool(&tool);
  removeTemporaryFolder(scratch);
  return status;
}

/* `text` ends in an object's absolute path without extension. Other data may come before it. */
static int readObject(Listing* listing, const Binary* binary, const char* text) {
  const char* stem = strchr(text, '/');
  for (const char* slash = stem; slash && slash - text < 16; slash = strchr(slash + 1, '/')) {
    if (access(PATH("%s.gcno", slash), F_OK) != 0) continue;
    stem = slash;
    break;
  }
  char *notes = findBeside(stem, ".gcno", binary), *counts = findBeside(stem, ".gcda", binary);
  int status;
  if (!notes) {
    status =
        complain("%s.gcno is missing; build %s again, with --coverage", stem, listing->program);
  } else if (!counts) {
    status = complain("%s has no counts (%s.gcda); run it to a normal end first", listing->program,
                      shortPath(stem));
  } else {
    long long executions = executionsIn(counts);
    status = executions < 0 ? complainDamaged(listing, counts) : runGcov(listing, notes, counts);
    addExecutions(listing, executions);
  }
  free(notes);
  free(counts);
  return status;
}

int readGcovCounts(Listing* listing, const Binary* binaries, int count, int* found) {
  /* A binary holds the path of each of its .gcda files. An object may be in several binaries. */
  static const char suffix[] = ".gcda";
  Texts stems = {0};
  int status = EXIT_OK;
  for (int i = 0; i < count; i++) {
    const char *begin = binaries[i].bytes.data, *end = begin + binaries[i].bytes.size;
    for (const char* at = begin;
         !status && (at = memmem(at, (size_t)(end - at), suffix, sizeof suffix)); at++) {
      const char* start = at;
      while (start > begin && start[-1]) start--;
      char* stem = formatted("%.*s", (int)(at - start), start);
      const int skip = !strchr(stem, '/') || hasText(&stems, stem);
      addText(&stems, stem);
      if (skip) continue;
      *found = 1;
      status = readObject(listing, &binaries[i], stem);
    }
  }
  freeList(stems.items);
  return status;
}
