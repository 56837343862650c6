/* Clang's counts, through llvm-profdata and llvm-cov: a mark for each statement. */
#include <jansson.h>
#include <limits.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "command.h"
#include "folder.h"
#include "listing.h"
#include "tool.h"
#include "write/write.h"

#define ADVICE "LLVM_PROFDATA and LLVM_COV can name the tools of the Clang that built the program"

static void addWord(Texts* words, const char* word) { addText(words, formatted("%s", word)); }

static const char* search(const Bytes* bytes, const void* part, size_t size) {
  return memmem(bytes->data, bytes->size, part, size);
}

/* Whether this very build wrote the counts. They carry its GNU build id where it has one; else all
 * that is known is that they must be the newer file. */
static int wrote(const Binary* binary, const Bytes* counts) {
  const struct {
    uint32_t type;
    char owner[4];
  } note = {3, "GNU"};
  uint64_t header[3] = {0}; /* magic, version, and the bytes that the ids take */
  if (counts->size < sizeof header) return 0;
  memcpy(header, counts->data, sizeof header);
  const char* at = search(&binary->bytes, &note, sizeof note);
  size_t offset = at ? (size_t)(at - binary->bytes.data) : 0;
  uint32_t size = 0;
  if (offset >= sizeof size) memcpy(&size, at - sizeof size, sizeof size);
  if ((uint32_t)header[1] >= 7 && header[2] && size >= 8 &&
      size <= binary->bytes.size - offset - sizeof note) {
    return search(counts, at + sizeof note, size) != NULL;
  }
  return counts->modified >= binary->bytes.modified;
}

/* Adds the files with a binary's counts to `found`. Returns an exit status. */
static int findCounts(const Binary* binary, const Binary* program, Texts* found) {
  const char* folders[] = {
      PATH("%s.counts", binary->path),
      PATH("%.*s", (int)(lastName(binary->path) - binary->path), binary->path),
      PATH("%.*s", (int)(lastName(program->path) - program->path), program->path), "."};
  int own = 0, others = 0;
  for (size_t i = 0; i < sizeof folders / sizeof *folders; i++) {
    char** paths = listFolder(folders[i]);
    for (char** path = paths; path && *path; path++) {
      char* real = sunTimerHasExtension(*path, ".profraw") ? realpath(*path, NULL) : NULL;
      Bytes counts;
      if (real && !mapFile(real, &counts)) {
        int matches = wrote(binary, &counts);
        if (matches && !hasText(found, real)) addWord(found, real);
        own += matches;
        others += !matches && counts.size;
        unmapFile(&counts);
      }
      free(real);
    }
    freeList(paths);
  }
  if (own) return EXIT_OK;
  return complain("%s has no counts: %s beside it or in the current folder; run it to a normal end "
                  "first",
                  shortPath(binary->path),
                  others ? "another program or an earlier build wrote each .profraw file"
                         : "there is no .profraw file");
}

/* Runs one of LLVM's tools, and complains if it fails. */
static int runLlvm(Tool* tool, const Texts* words, const char* variable) {
  char* name = words->items[0];
  int status = runNamedTool(tool, (const char**)words->items, variable, "llvm");
  if (!status && tool->failed) status = complainOfTool(tool, ADVICE);
  words->items[0] = name;
  return status;
}

/* The executions are the calls of main. */
static int countExecutions(Listing* listing, const char* merged) {
  const char* argv[] = {"llvm-profdata", "show", "--function=main", merged, NULL};
  Tool tool = {0};
  int status = runNamedTool(&tool, argv, "LLVM_PROFDATA", "llvm");
  const char* entry = status ? NULL : strstr(tool.output, "\n  main:\n");
  const char* count = entry ? strstr(entry, "Function count:") : NULL;
  if (count) addExecutions(listing, strtoll(strchr(count, ':') + 1, NULL, 10));
  freeTool(&tool);
  return status;
}

static int addFile(Listing* listing, const json_t* data, const char* built) {
  const char* path = json_string_value(json_object_get(data, "filename"));
  const json_t* list = json_object_get(data, "segments");
  ListedFile* file = NULL;
  int status = path ? listFile(listing, path, built, &file) : EXIT_OK;
  if (!file) return status;

  int count = (int)json_array_size(list);
  Segment* segments = need(calloc((size_t)count + 1, sizeof *segments));
  for (int i = 0; i < count && !status; i++) {
    /* line, column, count, has a count, starts a region, lies between statements */
    const json_t* item = json_array_get(list, (size_t)i);
    json_int_t line = json_integer_value(json_array_get(item, 0)) - 1;
    json_int_t offset = json_integer_value(json_array_get(item, 1)) - 1;
    json_int_t value = json_integer_value(json_array_get(item, 2));
    /* A count is worked out from others, and comes out as the largest number if it is negative. */
    int counted = json_is_true(json_array_get(item, 3)) && !json_is_true(json_array_get(item, 5)) &&
                  value != LLONG_MAX;
    int entry = json_is_true(json_array_get(item, 4));
    if (counted && entry &&
        (line < 0 || line >= file->source.line_count || offset > file->source.lines[line].length)) {
      status = complainChanged(file->path, listing->program);
    }
    segments[i] = (Segment){(int)line, (int)offset, counted ? value : -1, entry};
  }
  if (!status) markStatements(file, segments, count);
  free(segments);
  return status;
}

static int addExport(Listing* listing, const Tool* tool, const char* built) {
  json_t* root = json_loadb(tool->output, tool->output_size, 0, NULL);
  const json_t *files = json_object_get(json_array_get(json_object_get(root, "data"), 0), "files"),
               *file;
  int status = files ? EXIT_OK : complain("llvm-cov's output is not its JSON; " ADVICE);
  for (size_t i = 0; !status && (file = json_array_get(files, i)); i++) {
    status = addFile(listing, file, built);
  }
  json_decref(root);
  return status;
}

int readLlvmCounts(Listing* listing, const Binary* binaries, int count, int* found) {
  static const char section[] = "__llvm_covmap";
  Texts merge = {0}, export = {0};
  const Binary* newest = NULL;
  int status = EXIT_OK;
  addWord(&merge, "llvm-profdata"), addWord(&merge, "merge");
  addWord(&export, "llvm-cov"), addWord(&export, "export");
  for (const Binary* binary = binaries; binary < binaries + count && !status; binary++) {
    if (!search(&binary->bytes, section, sizeof section)) continue;
    if (newest) addWord(&export, "--object");
    addWord(&export, binary->path);
    if (!newest || binary->bytes.modified > newest->bytes.modified) newest = binary;
    status = findCounts(binary, binaries, &merge);
  }
  *found |= newest != NULL;

  char* scratch = newest && !status ? makeScratch() : NULL;
  if (scratch) {
    const char* merged = PATH("%s/counts.profdata", scratch);
    Tool merging = {0}, exporting = {0};
    addWord(&merge, "-o"), addWord(&merge, merged);
    addWord(&export, "--instr-profile"), addWord(&export, merged);
    addWord(&export, "--skip-expansions"), addWord(&export, "--skip-functions");
    status = runLlvm(&merging, &merge, "LLVM_PROFDATA");
    if (!status) status = countExecutions(listing, merged);
    if (!status) status = runLlvm(&exporting, &export, "LLVM_COV");
    if (!status) status = addExport(listing, &exporting, newest->path);
    freeTool(&merging);
    freeTool(&exporting);
    removeTemporaryFolder(scratch);
  } else if (newest) {
    status = EXIT_USAGE;
  }
  freeList(merge.items);
  freeList(export.items);
  return status;
}
