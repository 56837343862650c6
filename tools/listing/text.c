/* A listing as text. */
#include <stdlib.h>
#include <string.h>

#include "listing.h"
#include "profile/figures.h"
#include "write/write.h"

/* Prints a hot line's file and number, or with a NULL stream only measures them. */
static int putPlace(const HotLine* hot, FILE* stream) {
  char number[16];
  snprintf(number, sizeof number, ":%d", hot->line + 1);
  const char* path = shortPath(hot->file->path);
  int width = putSource(path, (int)strlen(path), 0, AS_TEXT, stream);
  return putSource(number, (int)strlen(number), width, AS_TEXT, stream);
}

static void putTotals(const Listing* listing, FILE* stream) {
  char* executions = executionsText(listing);
  fprintf(stream, "Largest count  %lld\nSum of counts  %llu\n", listing->largest, listing->sum);
  if (executions) fprintf(stream, "Executions     %s\n", executions);
  free(executions);

  int width = 0;
  for (int i = 0; i < listing->hottest_count; i++) {
    int own = putPlace(&listing->hottest[i], NULL);
    if (own > width) width = own;
  }
  if (listing->hottest_count) fputs("\nHottest lines\n", stream);
  for (int i = 0; i < listing->hottest_count; i++) {
    const HotLine* hot = &listing->hottest[i];
    fprintf(stream, "  %*lld  ", marginOf(listing, hot->file).count, hot->count);
    fprintf(stream, "%*s", width + 2 - putPlace(hot, stream), "");
    putExcerpt(&hot->file->source.lines[hot->line], AS_TEXT, stream);
    putc('\n', stream);
  }
}

static void putTimers(const sunTimerProfile* run, FILE* stream) {
  ListedTimers listed = timersOf(run);
  fprintf(stream, "\nTimers, in %s\n", listed.clock);
  fputs(listed.count ? "       seconds   share  timer\n" : "  None gathered any time.\n", stream);
  for (int i = 0; i < listed.count; i++) {
    const sunTimerTotal* timer = &listed.timers[i];
    fprintf(stream, "  %12.6g  %6s  ", timer->seconds,
            SUNTIMER_PERCENT(sunTimerShare(timer->seconds, listed.seconds)));
    sunTimerPutPlain(timer->name, stream);
    putc('\n', stream);
  }
  free(listed.timers);
}

void writeListingText(const Listing* listing, FILE* stream) {
  for (int i = 0; i < listing->file_count; i++) {
    const ListedFile* file = &listing->files[i];
    if (!file->mark_count) continue;
    const char* path = shortPath(file->path);
    putSource(path, (int)strlen(path), 0, AS_TEXT, stream);
    fputs(":\n", stream);
    Margin margin = marginOf(listing, file);
    for (int line = 0, next = 0; line < file->source.line_count; line++) {
      putListedLine(file, line, marksOfLine(file, line, &next), margin, AS_TEXT, stream);
    }
    putc('\n', stream);
  }
  putTotals(listing, stream);
  if (listing->run) putTimers(listing->run, stream);
}
