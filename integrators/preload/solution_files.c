/* Keeps a bounded choice of a process's solves in files. */
#include "solution_files.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

struct SolutionFile {
  SolutionHeader* content;
  int references; /* the writer's, and one for each list that holds it */
  int listings;
  int generation;
  char path[];
};

/* The lock guards all of it, and the files' counts. */
typedef struct {
  SolutionFile* by_ordinal[SOLVES_BY_ORDINAL]; /* element i has the ordinal i * stride */
  SolutionFile* by_start[SOLVES_BY_START];     /* those with the smallest hashes */
  int64_t solve_count, stride;
  uint64_t complete_below;
  pthread_t first_thread;
  int is_concurrent;
} Selection;

static Selection kept = {.stride = 1, .complete_below = UINT64_MAX};
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static int generation; /* the number of forks that led to this process */

static void startAfresh(void) {
  pthread_mutex_init(&lock, NULL);
  kept = (Selection){.stride = 1, .complete_below = UINT64_MAX};
  generation++;
}

static void watchForks(void) { pthread_atfork(NULL, NULL, startAfresh); }

/* Reserves the space first: a full disk or a limit on file size would otherwise raise a signal. */
static void* mapNewFile(char* path, size_t size) {
  struct rlimit limit;
  if (getrlimit(RLIMIT_FSIZE, &limit) != 0 || limit.rlim_cur < size) return NULL;
  const int descriptor = mkostemp(path, O_CLOEXEC);
  if (descriptor < 0) return NULL;
  void* content = MAP_FAILED;
  if (posix_fallocate(descriptor, 0, (off_t)size) == 0)
    content = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, descriptor, 0);
  close(descriptor);
  if (content != MAP_FAILED) return content;
  unlink(path);
  return NULL;
}

static SolutionFile* createFile(const char* folder, const SolutionHeader* header) {
  static const char pattern[] = "%s/%016" PRIx64 "-XXXXXX";
  const size_t path_size = (size_t)snprintf(NULL, 0, pattern, folder, header->start) + 1;
  SolutionFile* file = malloc(sizeof *file + path_size);
  if (!file) return NULL;
  snprintf(file->path, path_size, pattern, folder, header->start);
  file->content = mapNewFile(file->path, solutionFileSize(header));
  if (!file->content) {
    free(file);
    return NULL;
  }
  file->references = 1;
  file->listings = 0;
  file->generation = generation;
  *file->content = *header;
  for (int i = 0; i < SOLUTION_SAMPLES; i++) *solutionSample(file->content, i) = NAN;
  file->content->is_ready = 1;
  return file;
}

static void release(SolutionFile* file) {
  if (--file->references > 0) return;
  munmap(file->content, solutionFileSize(file->content));
  free(file);
}

/* Puts a file, or NULL, in a list. One that no list holds any more is deleted. */
static void replace(SolutionFile** place, SolutionFile* file) {
  SolutionFile* old = *place;
  *place = file;
  if (file) {
    file->references++;
    file->listings++;
  }
  if (!old) return;
  if (--old->listings == 0) unlink(old->path);
  release(old);
}

static SolutionFile** placeByOrdinal(int64_t ordinal) {
  if (ordinal == SOLVES_BY_ORDINAL * kept.stride) {
    for (int i = 1; i < SOLVES_BY_ORDINAL; i++) {
      if (i % 2 == 0) replace(&kept.by_ordinal[i / 2], kept.by_ordinal[i]);
      replace(&kept.by_ordinal[i], NULL);
    }
    kept.stride *= 2;
  }
  return ordinal % kept.stride == 0 ? &kept.by_ordinal[ordinal / kept.stride] : NULL;
}

static void noteDropped(uint64_t start) {
  if (start < kept.complete_below) kept.complete_below = start;
}

static SolutionFile** placeByStart(uint64_t start) {
  SolutionFile** largest = kept.by_start;
  for (SolutionFile** place = kept.by_start; place < kept.by_start + SOLVES_BY_START; place++) {
    if (!*place) return place;
    if ((*place)->content->start > (*largest)->content->start) largest = place;
  }
  const int is_smaller = start < (*largest)->content->start;
  noteDropped(is_smaller ? (*largest)->content->start : start);
  return is_smaller ? largest : NULL;
}

static void describeProcess(SolutionFile* const* files, int count) {
  for (int i = 0; i < count; i++) {
    if (!files[i]) continue;
    files[i]->content->complete_below = kept.complete_below;
    files[i]->content->is_concurrent = kept.is_concurrent;
  }
}

static SolutionFile* admit(const char* folder, SolutionHeader* header) {
  header->ordinal = kept.solve_count++;
  if (header->ordinal == 0) kept.first_thread = pthread_self();
  kept.is_concurrent |= !pthread_equal(kept.first_thread, pthread_self());

  SolutionFile** by_ordinal = placeByOrdinal(header->ordinal);
  SolutionFile** by_start = placeByStart(header->start);
  SolutionFile* file = NULL;
  if (by_ordinal || by_start) {
    header->process = (int32_t)getpid();
    file = createFile(folder, header);
    if (!file) noteDropped(header->start);
  }
  if (file && by_ordinal) replace(by_ordinal, file);
  if (file && by_start) replace(by_start, file);
  describeProcess(kept.by_ordinal, SOLVES_BY_ORDINAL);
  describeProcess(kept.by_start, SOLVES_BY_START);
  return file;
}

SolutionFile* openSolutionFile(const char* folder, SolutionHeader header) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  const int programs_errno = errno;
  int cancel_state = 0;
  pthread_once(&once, watchForks);
  pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancel_state);
  pthread_mutex_lock(&lock);
  SolutionFile* file = admit(folder, &header);
  pthread_mutex_unlock(&lock);
  pthread_setcancelstate(cancel_state, NULL);
  errno = programs_errno;
  return file;
}

SolutionHeader* solutionContent(const SolutionFile* file) {
  return file->generation == generation ? file->content : NULL;
}

void closeSolutionFile(SolutionFile* file) {
  if (!file) return;
  pthread_mutex_lock(&lock);
  release(file);
  pthread_mutex_unlock(&lock);
}
