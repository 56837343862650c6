/* Reads thousands of run files. Parsing is nearly all the work, so it runs on several cores. */
#include "many.h"

#include <jansson.h>
#include <pthread.h>
#include <stdint.h>
#include <stdlib.h>
#include <unistd.h>

#include "command.h"
#include "read.h"

enum { MAX_READERS = 8, SCRATCH_BYTES = 2 << 20, ALIGNMENT = 16 };

/* Holds the JSON values of the file that this thread reads, as far as they fit. Taken from malloc
 * they would lie between the profiles, which stay, and each file would be slower than the last. */
static __thread char* scratch;
static __thread size_t scratch_used;

static void* take(size_t size) {
  if (size >= SCRATCH_BYTES - scratch_used) return malloc(size);
  char* block = scratch + scratch_used;
  scratch_used += (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
  return block;
}

static void giveBack(void* block) {
  if ((uintptr_t)block - (uintptr_t)scratch >= SCRATCH_BYTES) free(block);
}

typedef struct {
  char* const* paths;
  sunTimerProfile** profiles;
  char** errors;
  int count;
  int next; /* the next file that a reader takes; atomic */
} Work;

/* Files are taken in order, so all before a bad one get read. */
static void* readSome(void* argument) {
  Work* work = argument;
  scratch = need(malloc(SCRATCH_BYTES));
  for (int i; (i = __atomic_fetch_add(&work->next, 1, __ATOMIC_RELAXED)) < work->count;) {
    scratch_used = 0;
    work->profiles[i] = loadRun(work->paths[i], &work->errors[i]);
    if (!work->profiles[i]) __atomic_store_n(&work->next, work->count, __ATOMIC_RELAXED);
  }
  free(scratch);
  return NULL;
}

void loadMany(char* const* paths, int count, sunTimerProfile** profiles, char** errors) {
  Work work = {paths, profiles, errors, count, 0};
  pthread_t others[MAX_READERS];
  const long cores = sysconf(_SC_NPROCESSORS_ONLN);
  int readers = 1;
  json_object_seed(0); /* Jansson wants this before there are threads */
  json_set_alloc_funcs(take, giveBack);
  while (readers < MAX_READERS && readers < cores && readers < count &&
         pthread_create(&others[readers], NULL, readSome, &work) == 0) {
    readers++;
  }
  readSome(&work);
  while (--readers) pthread_join(others[readers], NULL);
  json_set_alloc_funcs(malloc, free);
}
