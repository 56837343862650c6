/* The statement trace file, for its writer and its reader.
 *
 * The file is a row of chunks in the machine's byte order. One thread fills each, through a shared
 * mapping, so that what it has written outlives a crash. A chunk needs no other to be understood.
 *
 * A word below TRACE_SELECT is a block: an address in the selected module, as its ELF file counts.
 * The first zero ends the chunk. */
#ifndef SUNTIMER_TRACE_FORMAT_H
#define SUNTIMER_TRACE_FORMAT_H

#include <stdint.h>

#define TRACE_MAGIC "suntrc1"
#define TRACE_DEFAULT_PATH "suntimer.trace"

#define TRACE_SELECT 0x80000000u /* plus n: the blocks that follow are in the chunk's module n */
#define TRACE_MODULE 0xfffffff0u /* the chunk's next TraceModule follows, and its path */
#define TRACE_PAUSE 0xfffffff1u  /* blocks ran here while tracing was off */
#define TRACE_FULL 0xfffffff2u   /* the file could grow no further, and the thread ran on */

enum {
  TRACE_CHUNK_BYTES = 1 << 16, /* a multiple of every page size */
  TRACE_CHUNK_WORDS = (TRACE_CHUNK_BYTES - 32) / 4,
  TRACE_CHUNK_MODULES = 32
};

typedef struct {
  char magic[8];
  uint64_t start; /* nanoseconds since 1970; with the process id it names an execution */
  uint32_t process;
  uint32_t thread; /* counted from 0, in the order of the threads' first blocks */
  uint64_t first;  /* the limit on each block's executions, or 0 */
} TraceHeader;

typedef struct {
  TraceHeader header;
  uint32_t words[TRACE_CHUNK_WORDS];
} TraceChunk;

/* A program or shared library. Its size and time tell the reader whether it was rebuilt. */
typedef struct {
  int64_t size, modified; /* bytes; nanoseconds since 1970 */
  uint64_t path_words;    /* the length of the path that follows, with at least one zero byte */
} TraceModule;

#endif
