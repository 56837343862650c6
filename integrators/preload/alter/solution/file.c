#include "file.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

#include "process/environment.h"

enum {
  LEAST_WIDTH = 8,
  BYTES_PER_HALVING = 8 << 20,
  LEAST_GROWTH = 1 << 16,
  MOST_GROWTH = 4 << 20
};

typedef struct {
  char* content; /* SOLUTION_MAX_BYTES of addresses, of which `size` are in the file */
  size_t used, size;
  SolutionLink* last_link;
  int has_failed, thread_count;
  uint64_t solve_count;
  char path[PATH_MAX];
} File;

static File file; /* under the lock */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static int generation;             /* the number of forks that led to this process */
static __thread int thread_number; /* from 1 */

static void startAfresh(void) {
  pthread_mutex_init(&lock, NULL);
  if (file.content) munmap(file.content, SOLUTION_MAX_BYTES);
  file = (File){0};
  thread_number = 0;
  generation++;
}

static void watchForks(void) { pthread_atfork(NULL, NULL, startAfresh); }

/* Reserves the space: a full disk or a limit on file size would otherwise raise a signal. */
static int grow(size_t needed) {
  size_t size = needed + (needed < MOST_GROWTH ? needed : MOST_GROWTH) + LEAST_GROWTH;
  if (size > SOLUTION_MAX_BYTES) size = SOLUTION_MAX_BYTES;
  struct rlimit limit;
  if (size < needed || getrlimit(RLIMIT_FSIZE, &limit) != 0 || limit.rlim_cur < size) return -1;
  const int descriptor = open(file.path, O_RDWR | O_CLOEXEC);
  if (descriptor < 0) return -1;
  const int error = posix_fallocate(descriptor, (off_t)file.size, (off_t)(size - file.size));
  close(descriptor);
  if (error) return -1;
  /* What is written stays in the file, and need not count as the program's memory. */
  if (file.size >= MOST_GROWTH) madvise(file.content, file.size, MADV_DONTNEED);
  file.size = size;
  return 0;
}

static void* reserve(size_t bytes) {
  if (file.has_failed) return NULL;
  if (file.used + bytes > file.size && grow(file.used + bytes) != 0) {
    file.has_failed = 1;
    if (file.size) ((SolutionHeader*)file.content)->is_cut_short = 1;
    return NULL;
  }
  file.used += bytes;
  return file.content + file.used - bytes;
}

static void nameHosts(SolutionHeader* header, sunTimerCallback function) {
  char program[PATH_MAX] = "";
  if (readlink("/proc/self/exe", program, sizeof program - 1) > 0)
    snprintf(header->program, sizeof header->program, "%s", basename(program));
  Dl_info info;
  if (dladdr((void*)(uintptr_t)function, &info) && info.dli_fname)
    snprintf(header->function_file, sizeof header->function_file, "%s", basename(info.dli_fname));
}

/* A file that stays empty tells the command that its process could store nothing. */
static void create(const char* folder, sunTimerCallback function) {
  snprintf(file.path, sizeof file.path, "%s/XXXXXX", folder);
  const int descriptor = mkostemp(file.path, O_CLOEXEC);
  void* content = MAP_FAILED;
  if (descriptor >= 0) {
    content = mmap(NULL, SOLUTION_MAX_BYTES, PROT_READ | PROT_WRITE, MAP_SHARED, descriptor, 0);
    close(descriptor);
  }
  file.has_failed = content == MAP_FAILED;
  if (file.has_failed) return;
  file.content = content;
  SolutionHeader* header = reserve(sizeof *header);
  if (!header) return;
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  header->created = (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
  header->rank = sunTimerSettings.rank;
  nameHosts(header, function);
  file.last_link = &header->first_solve;
}

/* NOLINTNEXTLINE(readability-non-const-parameter) */
static void setLink(SolutionLink* link, const void* target) {
  __atomic_store_n(link, (SolutionLink)((const char*)target - file.content), __ATOMIC_RELEASE);
}

OpenSolve addSolve(const char* folder, StoredSolve solve, sunTimerCallback function) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, watchForks);
  pthread_mutex_lock(&lock);
  if (!file.content && !file.has_failed) create(folder, function);
  file.solve_count++;
  if (!thread_number) thread_number = ++file.thread_count;
  OpenSolve open = {.solve = reserve(sizeof solve), .generation = generation};
  if (open.solve) {
    solve.thread = thread_number;
    *open.solve = solve;
    open.last_link = &open.solve->first_state;
    setLink(file.last_link, open.solve);
    file.last_link = &open.solve->next;
  }
  pthread_mutex_unlock(&lock);
  return open;
}

uint64_t solveCount(void) {
  pthread_mutex_lock(&lock);
  const uint64_t count = file.solve_count;
  pthread_mutex_unlock(&lock);
  return count;
}

void noteEarlyEnd(void) {
  pthread_mutex_lock(&lock);
  if (file.size) ((SolutionHeader*)file.content)->has_ended_early = 1;
  pthread_mutex_unlock(&lock);
}

int isInherited(const OpenSolve* open) { return open->generation != generation; }

static uint32_t widthFor(uint32_t length) {
  uint32_t width = SOLUTION_MAX_WIDTH;
  for (size_t i = 0; i < file.used / BYTES_PER_HALVING && width > LEAST_WIDTH; i++) width /= 2;
  return length < width ? length : width;
}

StoredState* reserveState(StoredState head) {
  pthread_mutex_lock(&lock);
  head.width = widthFor(head.length);
  StoredState* state = reserve(sizeof head + sizeof(double) * head.width * (1 + head.has_slack));
  pthread_mutex_unlock(&lock);
  if (state) *state = head;
  return state;
}

void linkState(OpenSolve* open, StoredState* state) {
  setLink(open->last_link, state);
  open->last_link = &state->next;
}
