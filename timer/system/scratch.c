/* Memory that does not come from malloc. This file alone sees the C library's own functions. */
#undef malloc
#undef calloc
#undef realloc
#undef free
#undef qsort

#include "scratch.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#ifdef __linux__
#include <pthread.h>
#include <sys/mman.h>

#include "atomic.h"

enum { FIRST_BLOCK_BYTES = 256 << 10, ALIGNMENT = 16 };

/* Allocations follow each other in a block, each behind a header that holds its size. */
typedef struct Block Block;
struct Block {
  Block* older;
  size_t size, used;
};

static uintptr_t user; /* shared; the thread that the blocks belong to, or 0 */
static Block* newest;

void* sunTimerPagesTake(size_t size) {
  void* pages = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  return pages == MAP_FAILED ? NULL : pages;
}

void sunTimerPagesGiveBack(void* pages, size_t size) {
  if (pages) munmap(pages, size);
}

void sunTimerScratchBegin(void) { SUNTIMER_POKE(user, (uintptr_t)pthread_self()); }
int sunTimerScratchIsOn(void) { return SUNTIMER_PEEK(user) == (uintptr_t)pthread_self(); }

void sunTimerScratchEnd(void) {
  while (newest) {
    Block* older = newest->older;
    sunTimerPagesGiveBack(newest, newest->size);
    newest = older;
  }
  SUNTIMER_POKE(user, 0);
}

static size_t aligned(size_t size) { return (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT; }

/* The memory is zeroed, as no byte is given out twice. */
static void* allocate(size_t size) {
  if (size > SIZE_MAX / 4) return NULL;
  const size_t needed = ALIGNMENT + aligned(size);
  if (!newest || newest->size - newest->used < needed) {
    const size_t bytes = needed + (newest ? newest->size : FIRST_BLOCK_BYTES);
    Block* block = sunTimerPagesTake(2 * bytes);
    if (!block) return NULL;
    *block = (Block){.older = newest, .size = 2 * bytes, .used = aligned(sizeof *block)};
    newest = block;
  }
  char* header = (char*)newest + newest->used;
  newest->used += needed;
  memcpy(header, &size, sizeof size);
  return header + ALIGNMENT;
}

static int isScratch(const void* memory) {
  for (const Block* block = sunTimerScratchIsOn() ? newest : NULL; block; block = block->older) {
    if ((uintptr_t)memory - (uintptr_t)block <= block->size) return 1;
  }
  return 0;
}

void* sunTimerLibcMalloc(size_t size) {
  return sunTimerScratchIsOn() ? allocate(size) : malloc(size);
}

void* sunTimerLibcCalloc(size_t count, size_t size) {
  if (!sunTimerScratchIsOn()) return calloc(count, size);
  return size && count > SIZE_MAX / size ? NULL : allocate(count * size);
}

void* sunTimerLibcRealloc(void* old, size_t size) {
  if (!sunTimerScratchIsOn() || (old && !isScratch(old))) return realloc(old, size);
  char* memory = allocate(size);
  if (memory && old) {
    size_t old_size = 0;
    memcpy(&old_size, (char*)old - ALIGNMENT, sizeof old_size);
    memcpy(memory, old, old_size < size ? old_size : size);
  }
  return memory;
}

void sunTimerLibcFree(void* memory) {
  if (memory && !isScratch(memory)) free(memory);
}

typedef int (*Order)(const void*, const void*);

/* Stable, like the C library's when it has memory, so that both give the same report. */
static void mergeSort(char* items, size_t count, size_t size, Order order, char* spare) {
  if (count < 2) return;
  char* right = items + count / 2 * size;
  const char* right_end = items + count * size;
  mergeSort(items, count / 2, size, order, spare);
  mergeSort(right, count - count / 2, size, order, spare);
  memcpy(spare, items, count / 2 * size);
  for (char *left = spare, *to = items; to < right; to += size) {
    char** from = right == right_end || order(left, right) <= 0 ? &left : &right;
    memcpy(to, *from, size);
    *from += size;
  }
}

void sunTimerLibcQsort(void* items, size_t count, size_t size, Order order) {
  char* spare = sunTimerScratchIsOn() ? allocate(count / 2 * size) : NULL;
  if (spare) {
    mergeSort(items, count, size, order, spare);
  } else {
    qsort(items, count, size, order);
  }
}
#else
void* sunTimerPagesTake(size_t size) { return calloc(1, size); }

void sunTimerPagesGiveBack(void* pages, size_t size) {
  (void)size;
  free(pages);
}

void sunTimerScratchBegin(void) {}
void sunTimerScratchEnd(void) {}
int sunTimerScratchIsOn(void) { return 0; }
#endif
