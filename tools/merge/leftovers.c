#include "leftovers.h"

#include <stdlib.h>
#include <string.h>

#include "command.h"
#include "folder.h"

/* The file of one rank. */
typedef struct {
  int index, rank, ranks;
  const char* job; /* empty in the files of release 1.0.0 */
  char* folder;
  const char* date;
  long long modified; /* tells apart the files of one second */
} File;

static int byJob(const void* left, const void* right) {
  const File *a = left, *b = right;
  if (strcmp(a->folder, b->folder) != 0) return strcmp(a->folder, b->folder);
  return a->ranks != b->ranks ? a->ranks - b->ranks : strcmp(a->job, b->job);
}

static int isLater(const File* a, const File* b) {
  const int order = strcmp(a->date, b->date);
  return order ? order > 0 : a->modified > b->modified;
}

static int isOfOneRank(const sunTimerProfile* profile) {
  const int count = profile->location_count;
  return count && profile->executions == 1 && sunTimerFactValue(&profile->meta, "ranks") > 0 &&
         profile->locations[0].rank == profile->locations[count - 1].rank;
}

static File describe(const char* path, const sunTimerProfile* profile, int index) {
  return (File){.index = index,
                .rank = profile->locations[0].rank,
                .ranks = (int)sunTimerFactValue(&profile->meta, "ranks"),
                .job = sunTimerFactText(&profile->meta, "job"),
                .folder = formatted("%.*s", (int)(lastName(path) - path), path),
                .date = sunTimerFactText(&profile->meta, "date"),
                .modified = modifiedTime(path)};
}

static int hasRank(const File* job, int size, int rank) {
  for (int i = 0; i < size; i++) {
    if (job[i].rank == rank) return 1;
  }
  return 0;
}

static int isWrittenOver(const File* job, int size, const File* files, int count) {
  if (size >= job->ranks) return 0;
  for (const File* other = files; other < files + count; other++) {
    const int is_beside = byJob(other, job) != 0 && strcmp(other->folder, job->folder) == 0;
    if (is_beside && other->rank < job->ranks && isLater(other, job) &&
        !hasRank(job, size, other->rank))
      return 1;
  }
  return 0;
}

void findLeftovers(char* const* paths, sunTimerProfile* const* profiles, int count, char* is_left) {
  File* files = need(calloc((size_t)count, sizeof *files));
  int file_count = 0;
  for (int i = 0; i < count; i++) {
    if (isOfOneRank(profiles[i])) files[file_count++] = describe(paths[i], profiles[i], i);
  }
  qsort(files, (size_t)file_count, sizeof *files, byJob);
  for (int first = 0, end = 0; first < file_count; first = end) {
    while (end < file_count && byJob(&files[first], &files[end]) == 0) end++;
    if (!isWrittenOver(&files[first], end - first, files, file_count)) continue;
    for (int i = first; i < end; i++) is_left[files[i].index] = 1;
  }
  for (int i = 0; i < file_count; i++) free(files[i].folder);
  free(files);
}
