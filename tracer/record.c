/* Records the blocks of code that was compiled with -fsanitize-coverage=trace-pc. */
#include <errno.h>
#include <limits.h>
#include <link.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "../timer/system/signals.h"
#include "tracer.h"

/* The timer module's switch, in a program that has the module. */
extern const int* SUNTimer_TraceSwitch(void) __attribute__((weak));

/* The loaded segment that holds a block. */
typedef struct {
  uintptr_t begin, size, bias;
  const char* name; /* the loader's; empty for the program */
  uint64_t key;     /* tells the module from one that dlclose took from the same place */
} Segment;

typedef struct {
  TraceChunk* chunk;
  unsigned used; /* words of the chunk */
  uint64_t modules[TRACE_CHUNK_MODULES];
  unsigned module_count;
  uint64_t selected; /* the key of the chunk's selected module, or 0 */
  Segment segment;   /* of the latest block */
  uint32_t number;   /* the thread's, plus 1; 0 before its first chunk */
  int paused;        /* a block ran untraced since the last word */
  int ended;         /* the file is full */
  volatile int busy; /* inside this library: a signal handler's blocks are left out */
} Thread;

/* How often a block was traced. */
typedef struct {
  uintptr_t key, count;
} Tally;

enum {
  TALLY_BITS = 20,
  TALLY_PROBES = 256,
  /* The most that one block adds: a pause, a module, its selection, itself, and TRACE_FULL. */
  BLOCK_WORDS = 5 + (sizeof(TraceModule) + PATH_MAX) / sizeof(uint32_t)
};

int sunTimerTracerPaused;
static __thread Thread self;
static pthread_once_t once = PTHREAD_ONCE_INIT;
static TraceHeader execution = {TRACE_MAGIC, 0, 0, 0, 0};
static uint32_t thread_count;
static Tally tallies[1 << TALLY_BITS]; /* its pages cost nothing until they are used */

static int64_t nanoseconds(struct timespec time) {
  return time.tv_sec * INT64_C(1000000000) + time.tv_nsec;
}

/* Begins an execution. The child of a fork is one of its own, and leaves its parent's chunk. */
static void beginExecution(void) {
  struct timespec now;
  clock_gettime(CLOCK_REALTIME, &now);
  execution.start = (uint64_t)nanoseconds(now);
  execution.process = (uint32_t)getpid();
  thread_count = 0;
  self.number = 0;
  if (self.chunk) munmap(self.chunk, TRACE_CHUNK_BYTES);
  self.chunk = NULL;
}

static void initialise(void) {
  execution.first = sunTimerTracerConfigure();
  beginExecution();
  pthread_atfork(NULL, NULL, beginExecution);
}

/* For the rare work that takes a lock or has a point of cancellation. A handler that jumps away or
 * exits, or a cancellation, would leave that lock held. */
static void uninterrupted(void (*work)(void)) {
  sunTimerSignals signals;
  sunTimerDeferInterruptions(&signals);
  work();
  sunTimerRestoreSignals(&signals);
}

static int findSegment(struct dl_phdr_info* module, size_t size, void* data) {
  (void)size;
  uintptr_t address = *(const uintptr_t*)data;
  for (int i = 0; i < module->dlpi_phnum; i++) {
    const ElfW(Phdr)* part = &module->dlpi_phdr[i];
    uintptr_t begin = module->dlpi_addr + part->p_vaddr;
    if (part->p_type != PT_LOAD || address - begin >= part->p_memsz) continue;
    uint64_t key = module->dlpi_addr + 1;
    for (const char* c = module->dlpi_name; *c; c++) key = key * 1000003 + (unsigned char)*c;
    self.segment = (Segment){begin, part->p_memsz, module->dlpi_addr, module->dlpi_name, key};
    return 1;
  }
  return 0;
}

/* Makes the segment with this address the current one. Returns false if there is none. */
static int enterSegment(uintptr_t address) {
  sunTimerSignals signals;
  sunTimerDeferInterruptions(&signals);
  pthread_once(&once, initialise);
  const int found = dl_iterate_phdr(findSegment, &address);
  sunTimerRestoreSignals(&signals);
  return found;
}

/* Counts an execution of a block, and says whether it is within the limit. A block that finds no
 * room in the table has no limit. */
static int withinLimit(uintptr_t address) {
  uintptr_t key = address + (uintptr_t)(self.segment.key << 48);
  uint64_t slot = key * UINT64_C(0x9e3779b97f4a7c15) >> (64 - TALLY_BITS);
  for (unsigned probe = 0; probe < TALLY_PROBES; probe++) {
    Tally* tally = &tallies[(slot + probe) % (1 << TALLY_BITS)];
    uintptr_t found = __atomic_load_n(&tally->key, __ATOMIC_RELAXED);
    if (!found) {
      __atomic_compare_exchange_n(&tally->key, &found, key, 0, __ATOMIC_RELAXED, __ATOMIC_RELAXED);
    }
    if (found && found != key) continue;
    return __atomic_load_n(&tally->count, __ATOMIC_RELAXED) < execution.first &&
           __atomic_fetch_add(&tally->count, 1, __ATOMIC_RELAXED) < execution.first;
  }
  return 1;
}

static void put(uint32_t word) {
  __atomic_store_n(&self.chunk->words[self.used++], word, __ATOMIC_RELEASE);
}

/* Moves the thread to a new chunk, or ends its trace. */
static void nextChunk(void) {
  if (!self.number) self.number = __atomic_add_fetch(&thread_count, 1, __ATOMIC_RELAXED);
  TraceHeader header = execution;
  header.thread = self.number - 1;
  TraceChunk* chunk = sunTimerTracerAppend(&header);
  if (self.chunk) {
    if (!chunk) put(TRACE_FULL);
    munmap(self.chunk, TRACE_CHUNK_BYTES);
  }
  self.chunk = chunk;
  self.ended = !chunk;
  self.used = self.module_count = 0;
  self.selected = 0;
}

/* Describes the current segment's module. Its tag comes last, so a crash leaves no half record. */
static void putModule(void) {
  uint32_t* record = &self.chunk->words[self.used + 1];
  char* path = (char*)record + sizeof(TraceModule);
  const char* name = *self.segment.name ? self.segment.name : "/proc/self/exe";
  struct stat status = {0};
  stat(name, &status);
  /* The chunk has room for any path, which the thread's stack may not. */
  if (!realpath(name, path)) strncpy(path, name, PATH_MAX - 1);
  size_t length = strnlen(path, PATH_MAX - 1);
  memset(path + length, 0, PATH_MAX - length);
  TraceModule module = {status.st_size, nanoseconds(status.st_mtim), length / sizeof *record + 1};
  memcpy(record, &module, sizeof module);
  put(TRACE_MODULE);
  self.used += (unsigned)(sizeof module / sizeof *record + module.path_words);
  self.modules[self.module_count++] = self.segment.key;
}

static void selectModule(void) {
  unsigned index = 0;
  while (index < self.module_count && self.modules[index] != self.segment.key) index++;
  if (index == self.module_count) uninterrupted(putModule);
  put(TRACE_SELECT + index);
  self.selected = self.segment.key;
}

static void record(uintptr_t address) {
  if (address - self.segment.begin >= self.segment.size && !enterSegment(address)) return;
  uintptr_t block = address - self.segment.bias;
  if (block >= TRACE_SELECT || (execution.first && !withinLimit(address))) return;

  int other = self.selected != self.segment.key;
  if (!self.chunk || self.used + BLOCK_WORDS > TRACE_CHUNK_WORDS ||
      (other && self.module_count == TRACE_CHUNK_MODULES)) {
    uninterrupted(nextChunk);
    if (self.ended) return;
  }
  if (self.paused) put(TRACE_PAUSE);
  self.paused = 0;
  if (self.selected != self.segment.key) selectModule();
  put((uint32_t)block);
}

/* The compiler calls this at the start of each block, and chose its name. */
/* NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
__attribute__((visibility("default"))) void __sanitizer_cov_trace_pc(void) {
  if (self.busy || self.ended) return;
  self.busy = 1;
  if (__atomic_load_n(&sunTimerTracerPaused, __ATOMIC_RELAXED) ||
      (SUNTimer_TraceSwitch && !__atomic_load_n(SUNTimer_TraceSwitch(), __ATOMIC_RELAXED))) {
    self.paused = 1;
  } else {
    int saved = errno;
    /* One byte back lies in the call, which has the block's line. */
    record((uintptr_t)__builtin_return_address(0) - 1);
    errno = saved;
  }
  self.busy = 0;
}
