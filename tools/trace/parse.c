/* Reads a statement trace's file, and trusts none of it. */
#include <stdlib.h>
#include <string.h>

#include "command.h"
#include "trace.h"

enum { MAX_MODULES = 4096 };

static Block* slotOf(const Module* module, uint32_t address) {
  size_t slot = (size_t)(address * UINT64_C(0x9e3779b97f4a7c15) >> 32);
  for (;; slot++) {
    Block* block = &module->blocks[slot & (module->capacity - 1)];
    if (!block->address || block->address == address) return block;
  }
}

static Block* findBlock(Module* module, uint32_t address) {
  if (2 * module->block_count >= module->capacity) {
    Module old = *module;
    module->capacity = old.capacity ? 2 * old.capacity : 16;
    module->blocks = need(calloc(module->capacity, sizeof(Block)));
    for (size_t i = 0; i < old.capacity; i++) {
      if (old.blocks[i].address) *slotOf(module, old.blocks[i].address) = old.blocks[i];
    }
    free(old.blocks);
  }
  Block* block = slotOf(module, address);
  module->block_count += !block->address;
  block->address = address;
  return block;
}

/* Reads the record after TRACE_MODULE. Returns whether it is sound. */
static int readModule(Trace* trace, Cursor* cursor) {
  TraceModule record;
  const unsigned head = sizeof record / sizeof(uint32_t), left = TRACE_CHUNK_WORDS - cursor->next;
  if (left < head || cursor->module_count == TRACE_CHUNK_MODULES) return 0;
  memcpy(&record, &cursor->chunk->words[cursor->next], sizeof record);
  if (record.path_words > left - head) return 0;
  const char* path = (const char*)(cursor->chunk->words + cursor->next + head);
  if (!memchr(path, '\0', (size_t)record.path_words * sizeof(uint32_t))) return 0;
  cursor->next += head + (unsigned)record.path_words;

  int index = 0;
  for (; index < trace->module_count; index++) {
    const Module* known = &trace->modules[index];
    if (known->size == record.size && known->modified == record.modified &&
        !strcmp(known->path, path)) {
      break;
    }
  }
  if (index == MAX_MODULES) return 0;
  if (index == trace->module_count) {
    trace->modules = need(sunTimerGrow(trace->modules, trace->module_count++, sizeof(Module)));
    trace->modules[index] =
        (Module){.path = formatted("%s", path), .size = record.size, .modified = record.modified};
  }
  cursor->modules[cursor->module_count++] = index;
  return 1;
}

Event nextEvent(Trace* trace, Cursor* cursor) {
  while (cursor->next < TRACE_CHUNK_WORDS && cursor->chunk->words[cursor->next]) {
    uint32_t word = cursor->chunk->words[cursor->next++];
    if (word == TRACE_PAUSE) return EVENT_PAUSE;
    if (word == TRACE_FULL) return EVENT_FULL;
    if (word == TRACE_MODULE) {
      if (!readModule(trace, cursor)) return EVENT_DAMAGE;
    } else if (word >= TRACE_SELECT) {
      if (word - TRACE_SELECT >= cursor->module_count) return EVENT_DAMAGE;
      cursor->selected = 1 + cursor->modules[word - TRACE_SELECT];
    } else {
      if (!cursor->selected) return EVENT_DAMAGE;
      cursor->block = findBlock(&trace->modules[cursor->selected - 1], word);
      return EVENT_BLOCK;
    }
  }
  return EVENT_END;
}

int sameExecution(const TraceChunk* a, const TraceChunk* b) {
  return a->header.start == b->header.start && a->header.process == b->header.process;
}

static int inOrder(const void* left, const void* right) {
  const TraceChunk *a = *(const TraceChunk*const*)left, *b = *(const TraceChunk*const*)right;
  const TraceHeader *x = &a->header, *y = &b->header;
  if (x->start != y->start) return x->start < y->start ? -1 : 1;
  if (x->process != y->process) return x->process < y->process ? -1 : 1;
  if (x->thread != y->thread) return x->thread < y->thread ? -1 : 1;
  return (a > b) - (a < b);
}

const char* parseTrace(const void* bytes, size_t size, Trace* trace) {
  *trace = (Trace){0};
  if (size < sizeof TRACE_MAGIC || memcmp(bytes, TRACE_MAGIC, sizeof TRACE_MAGIC) != 0) {
    return "it is not a statement trace, which a program writes when it is built with -g "
           "-fsanitize-coverage=trace-pc and linked with -lsuntimer_trace";
  }
  if (size % sizeof(TraceChunk)) return "it is cut short";
  trace->chunks = need(calloc(size / sizeof(TraceChunk), sizeof(void*)));
  for (size_t i = 0; i < size / sizeof(TraceChunk); i++) {
    Cursor cursor = {.chunk = (const TraceChunk*)bytes + i};
    /* A process that is killed as it adds a chunk leaves zeros. */
    if (!cursor.chunk->header.magic[0] && !cursor.chunk->words[0]) continue;
    if (memcmp(cursor.chunk->header.magic, TRACE_MAGIC, sizeof TRACE_MAGIC) != 0) {
      return "it is damaged";
    }
    for (Event event; (event = nextEvent(trace, &cursor)) != EVENT_END;) {
      if (event == EVENT_DAMAGE) return "it is damaged";
    }
    trace->chunks[trace->chunk_count++] = cursor.chunk;
  }
  qsort(trace->chunks, (size_t)trace->chunk_count, sizeof(void*), inOrder);
  return NULL;
}

void freeTrace(Trace* trace) {
  for (int i = 0; i < trace->module_count; i++) {
    free(trace->modules[i].path);
    free(trace->modules[i].blocks);
  }
  for (int i = 0; i < trace->file_count; i++) {
    free(trace->files[i].path);
    freeSource(&trace->files[i].source);
  }
  free(trace->chunks);
  free(trace->modules);
  free(trace->files);
}
