/* A statement trace, read from its file. */
#ifndef SUNTIMER_TRACE_READER_H
#define SUNTIMER_TRACE_READER_H

#include "../../tracer/format.h"
#include "listing/source.h"

/* A source that blocks lie in. */
typedef struct {
  char* path;
  Source source; /* without lines if it cannot be read */
} TracedFile;

typedef struct {
  uint32_t address;
  int file, line; /* an index in the trace's files and a line from 1; line is 0 if unknown */
} Block;

/* One build of a program or library. */
typedef struct {
  char* path;
  long long size, modified;
  int stale;     /* the file is gone, or is another build */
  Block* blocks; /* a hash table; a free slot has the address 0 */
  size_t block_count, capacity;
} Module;

typedef struct {
  const TraceChunk** chunks; /* by execution, then by thread, then in order */
  int chunk_count;
  Module* modules;
  int module_count;
  TracedFile* files;
  int file_count;
} Trace;

/* Reads and checks a trace, whose bytes must outlive it and be aligned for a TraceChunk. Returns
 * NULL, or what is wrong with them. Either way the trace must be freed. */
const char* parseTrace(const void* bytes, size_t size, Trace* trace);
void freeTrace(Trace* trace);

int sameExecution(const TraceChunk* a, const TraceChunk* b);

/* A place in a chunk. Start with the chunk and zeros. */
typedef struct {
  const TraceChunk* chunk;
  unsigned next, module_count;
  int modules[TRACE_CHUNK_MODULES];
  int selected; /* 1 + an index in the trace's modules, or 0 */
  Block* block; /* after EVENT_BLOCK, until the next event */
} Cursor;

typedef enum { EVENT_END, EVENT_BLOCK, EVENT_PAUSE, EVENT_FULL, EVENT_DAMAGE } Event;

/* Moves to the next event. Modules and blocks that are new join the trace. */
Event nextEvent(Trace* trace, Cursor* cursor);

/* Gives the blocks their files and lines, and reads those files. Returns an exit status. */
int locateBlocks(Trace* trace);

typedef struct {
  int shown, stale; /* executions */
} Printed;

/* Prints each execution that has no stale module. */
Printed printTrace(Trace* trace, FILE* stream);

#endif
