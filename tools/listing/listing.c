/* Which files a listing holds, their marks, and its totals. */
#include "listing.h"

#include <stdlib.h>
#include <string.h>

#include "command.h"
#include "folder.h"

/* Where the source that the compiler read at `path` is now, or NULL if it is not to be listed. A
 * wanted source stands in for one of its name that is no longer there. */
static char* locate(const Listing* listing, const char* path) {
  char* real = realpath(path, NULL);
  if (!listing->wanted.count) {
    if (!real) real = formatted("%s", path);
    if (!isSystemPath(real)) return real;
  }
  char* found = NULL;
  for (int i = 0; i < listing->wanted.count && !found; i++) {
    const char* wanted = listing->wanted.items[i];
    if (real ? !strcmp(real, wanted) : !strcmp(lastName(path), lastName(wanted))) {
      found = formatted("%s", wanted);
    }
  }
  free(real);
  return found;
}

static ListedFile* findFile(const Listing* listing, const char* path) {
  for (int i = 0; i < listing->file_count; i++) {
    if (!strcmp(listing->files[i].path, path)) return &listing->files[i];
  }
  return NULL;
}

int listFile(Listing* listing, const char* path, const char* built, ListedFile** file) {
  char* located = locate(listing, path);
  *file = NULL;
  if (!located) return EXIT_OK;
  ListedFile* entry = findFile(listing, located);
  if (entry) {
    free(located);
  } else {
    listing->files = need(sunTimerGrow(listing->files, listing->file_count, sizeof *entry));
    entry = &listing->files[listing->file_count++];
    entry->path = located;
    int error = readSource(located, &entry->source);
    if (error) {
      complain("%s is left out: %s; if it has moved, name its new place after the program", located,
               strerror(error));
    }
  }
  if (!entry->source.bytes.modified && !entry->source.bytes.size) return EXIT_OK;

  if (entry->source.bytes.modified > modifiedTime(built)) {
    return complainChanged(entry->path, listing->program);
  }
  *file = entry;
  return EXIT_OK;
}

void addMark(ListedFile* file, int line, int offset, long long count) {
  file->marks = need(sunTimerGrow(file->marks, file->mark_count, sizeof *file->marks));
  file->marks[file->mark_count++] = (Mark){line, offset, count};
}

void addExecutions(Listing* listing, long long executions) {
  if (executions <= 0) return;
  if (!listing->least_executions || executions < listing->least_executions) {
    listing->least_executions = executions;
  }
  if (executions > listing->most_executions) listing->most_executions = executions;
}

static int byPlace(const void* left, const void* right) {
  const Mark *a = left, *b = right;
  return a->line != b->line ? a->line - b->line : a->offset - b->offset;
}

static int byPath(const void* left, const void* right) {
  return strcmp(((const ListedFile*)left)->path, ((const ListedFile*)right)->path);
}

/* A header's lines come once for each object file, and a template's once for each instance. */
static void addUpMarks(ListedFile* file) {
  if (!file->mark_count) return;
  qsort(file->marks, (size_t)file->mark_count, sizeof *file->marks, byPlace);
  Mark* last = file->marks;
  for (int i = 1; i < file->mark_count; i++) {
    if (byPlace(last, &file->marks[i])) {
      *++last = file->marks[i];
    } else {
      last->count += file->marks[i].count;
    }
  }
  file->mark_count = (int)(last - file->marks) + 1;
}

LineMarks marksOfLine(const ListedFile* file, int line, int* next) {
  LineMarks result = {&file->marks[*next], 0, -1};
  for (; *next < file->mark_count && file->marks[*next].line == line; ++*next, result.count++) {
    if (file->marks[*next].count > result.largest) result.largest = file->marks[*next].count;
  }
  return result;
}

/* Of lines with one count, the earlier ranks higher. */
static void rankLine(Listing* listing, HotLine line) {
  int place = listing->hottest_count;
  while (place && listing->hottest[place - 1].count < line.count) place--;
  if (place == HOTTEST_LINES || line.count <= 0) return;
  if (listing->hottest_count < HOTTEST_LINES) listing->hottest_count++;
  memmove(&listing->hottest[place + 1], &listing->hottest[place],
          (size_t)(listing->hottest_count - 1 - place) * sizeof line);
  listing->hottest[place] = line;
}

int finishListing(Listing* listing) {
  for (int i = 0; i < listing->wanted.count; i++) {
    const ListedFile* file = findFile(listing, listing->wanted.items[i]);
    if (file && file->mark_count) continue;
    return complain("%s has no counters in %s; if it is one of its sources, compile it with "
                    "--coverage (GCC) or -fprofile-instr-generate -fcoverage-mapping (Clang)",
                    shortPath(listing->wanted.items[i]), listing->program);
  }
  if (listing->file_count) {
    qsort(listing->files, (size_t)listing->file_count, sizeof *listing->files, byPath);
  }
  int marked = 0;
  for (int i = 0; i < listing->file_count; i++) {
    ListedFile* file = &listing->files[i];
    addUpMarks(file);
    marked |= file->mark_count > 0;
    for (int next = 0; next < file->mark_count;) {
      int line = file->marks[next].line;
      rankLine(listing, (HotLine){file, line, marksOfLine(file, line, &next).largest});
    }
    for (int k = 0; k < file->mark_count; k++) {
      listing->sum += (unsigned long long)file->marks[k].count;
    }
  }
  listing->largest = listing->hottest[0].count;
  return marked ? EXIT_OK : complain("%s: none of its counted sources is there", listing->program);
}

void freeListing(Listing* listing) {
  for (int i = 0; i < listing->file_count; i++) {
    free(listing->files[i].path);
    free(listing->files[i].marks);
    freeSource(&listing->files[i].source);
  }
  free(listing->files);
  freeList(listing->wanted.items);
}
