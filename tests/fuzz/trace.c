/* Fuzzes the reader of statement traces. The input is spread over chunks, which are too large for
 * the fuzzer to find by itself. */
#include <stdlib.h>
#include <string.h>

#include "command.h"
#include "trace/trace.h"

enum { CHUNKS = 2 };

/* Gives the blocks lines in one file, as locateBlocks would, with no tool and no file. */
static void locateAnywhere(Trace* trace) {
  trace->files = need(calloc(1, sizeof *trace->files));
  trace->files[trace->file_count++].path = formatted("any.c");
  for (int i = 0; i < trace->module_count; i++) {
    Module* module = &trace->modules[i];
    module->stale = module->size == 1;
    for (size_t k = 0; k < module->capacity; k++) {
      module->blocks[k].line = (int)(module->blocks[k].address % 8);
    }
  }
}

static void readAndPrint(const void* bytes, size_t size) {
  static FILE* sink;
  if (!sink) sink = need(fopen("/dev/null", "w"));
  Trace trace;
  if (!parseTrace(bytes, size, &trace)) {
    locateAnywhere(&trace);
    printTrace(&trace, sink);
  }
  freeTrace(&trace);
}

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  TraceChunk* chunks = need(calloc(CHUNKS, sizeof *chunks));
  if (size && size <= CHUNKS * sizeof *chunks) {
    memcpy(chunks, data, size);
    readAndPrint(chunks, size);
    memset(chunks, 0, size);
  }

  /* The first half goes to the start of one chunk, from its header on. The second goes to the end
   * of the next, behind a row of pauses, so that a record can overrun the file. */
  size_t half = size / 2 < 4096 ? size / 2 : 4096, tail = half / 4 * 4;
  memcpy((char*)&chunks[0] + sizeof TRACE_MAGIC, data, half);
  for (int i = 0; size % 16 == 15 && i < TRACE_CHUNK_WORDS; i++) chunks[1].words[i] = TRACE_PAUSE;
  memcpy((char*)&chunks[CHUNKS] - tail, data + half, tail);
  for (int i = 0; i < CHUNKS; i++) memcpy(chunks[i].header.magic, TRACE_MAGIC, sizeof TRACE_MAGIC);
  readAndPrint(chunks, CHUNKS * sizeof *chunks);
  free(chunks);
  return 0;
}
