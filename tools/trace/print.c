/* A statement trace as text. */
#include <string.h>

#include "trace.h"

/* Blocks on consecutive lines of one file, not yet printed. */
typedef struct {
  int file, first, last; /* first is 0 for none */
} Range;

static void flush(const Trace* trace, Range* range, FILE* stream) {
  if (!range->first) return;
  const TracedFile* file = &trace->files[range->file];
  const char* path = shortPath(file->path);
  int width = putSource(path, (int)strlen(path), 0, AS_TEXT, stream);
  width += fprintf(stream, ":%d", range->first);
  if (range->last != range->first) width += fprintf(stream, "-%d", range->last);
  if (range->first <= file->source.line_count) {
    /* Within a file the texts line up, whatever its numbers. */
    int column = (int)strlen(path) + 12;
    fprintf(stream, "%*s", column - width > 2 ? column - width : 2, "");
    putExcerpt(&file->source.lines[range->first - 1], AS_TEXT, stream);
  }
  putc('\n', stream);
  range->first = 0;
}

static void printChunk(Trace* trace, const TraceChunk* chunk, Range* range, FILE* stream) {
  Cursor cursor = {.chunk = chunk};
  for (Event event; (event = nextEvent(trace, &cursor)) != EVENT_END && event != EVENT_DAMAGE;) {
    if (event != EVENT_BLOCK) {
      flush(trace, range, stream);
      fputs(event == EVENT_PAUSE ? "# tracing was off\n"
                                 : "# the file could not grow (see SUNTIMER_STATEMENTS_MB); the "
                                   "thread ran on untraced\n",
            stream);
      continue;
    }
    /* A block that the compiler made up has no line. */
    const Block* block = cursor.block;
    if (!block->line) continue;
    if (range->first && !chunk->header.first && block->file == range->file &&
        block->line - 1 == range->last) {
      range->last++;
    } else {
      flush(trace, range, stream);
      *range = (Range){block->file, block->line, block->line};
    }
  }
}

static int hasStaleModule(Trace* trace, int begin, int end) {
  for (int i = begin; i < end; i++) {
    Cursor cursor = {.chunk = trace->chunks[i]};
    for (Event event; (event = nextEvent(trace, &cursor)) != EVENT_END && event != EVENT_DAMAGE;) {
      if (event == EVENT_BLOCK && trace->modules[cursor.selected - 1].stale) return 1;
    }
  }
  return 0;
}

static void printExecution(Trace* trace, int begin, int end, int number, FILE* stream) {
  Range range = {0};
  for (int i = begin; i < end; i++) {
    const TraceHeader* header = &trace->chunks[i]->header;
    if (i == begin || header->thread != trace->chunks[i - 1]->header.thread) {
      flush(trace, &range, stream);
      fprintf(stream, "# execution %d, process %lu, thread %lu", number,
              (unsigned long)header->process, (unsigned long)header->thread);
      if (header->first) {
        fprintf(stream, "; each block up to %llu time%s", (unsigned long long)header->first,
                header->first == 1 ? "" : "s");
      }
      putc('\n', stream);
    }
    printChunk(trace, trace->chunks[i], &range, stream);
  }
  flush(trace, &range, stream);
}

Printed printTrace(Trace* trace, FILE* stream) {
  Printed printed = {0};
  for (int begin = 0, end = 0; begin < trace->chunk_count && !ferror(stream); begin = end) {
    while (end < trace->chunk_count && sameExecution(trace->chunks[begin], trace->chunks[end])) {
      end++;
    }
    if (hasStaleModule(trace, begin, end)) {
      printed.stale++;
    } else {
      printExecution(trace, begin, end, ++printed.shown, stream);
    }
  }
  return printed;
}
