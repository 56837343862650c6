/* What the text listing and the HTML listing have in common. */
#include <stdlib.h>
#include <string.h>

#include "command.h"
#include "listing.h"

static int digits(long long value) {
  int count = 1;
  for (; value >= 10; value /= 10) count++;
  return count;
}

Margin marginOf(const Listing* listing, const ListedFile* file) {
  return (Margin){digits(file->source.line_count), digits(listing->largest)};
}

void putListedLine(const ListedFile* file, int line, LineMarks marks, Margin margin, Markup markup,
                   FILE* stream) {
  const Line* source = &file->source.lines[line];
  int html = markup == AS_HTML;
  fprintf(stream, html ? "<i>%*d</i>" : "%*d", margin.number, line + 1);
  if (source->length > source->start) fprintf(stream, "  %*s  ", margin.count, "");
  putSource(source->text + source->start, source->length - source->start, 0, markup, stream);
  putc('\n', stream);
  if (!marks.count) return;

  /* Each mark's display column; -1 once it is printed. */
  int* columns = need(calloc((size_t)marks.count, sizeof *columns));
  for (int i = 0, offset = source->start, column = 0; i < marks.count; i++) {
    int length = marks.marks[i].offset - offset;
    columns[i] = column = putSource(source->text + offset, length, column, markup, NULL);
    offset += length;
  }
  if (html) fputs("<b>", stream);
  for (int left = marks.count; left;) {
    if (left == marks.count) {
      fprintf(stream, "%*s  %*lld  ", margin.number, "", margin.count, marks.largest);
    } else {
      fprintf(stream, "%*s", margin.number + margin.count + 4, "");
    }
    for (int i = 0, end = 0; i < marks.count; i++) {
      if (columns[i] < end) continue;
      fprintf(stream, "%*s|%lld", columns[i] - end, "", marks.marks[i].count);
      end = columns[i] + 1 + digits(marks.marks[i].count);
      columns[i] = -1;
      left--;
    }
    putc('\n', stream);
  }
  if (html) fputs("</b>", stream);
  free(columns);
}

char* executionsText(const Listing* listing) {
  long long least = listing->least_executions, most = listing->most_executions;
  if (least == most) return most ? formatted("%lld", most) : NULL;
  return formatted("%lld to %lld (some files have changed, or also serve another "
                   "program)",
                   least, most);
}

static int longestFirst(const void* left, const void* right) {
  const sunTimerTotal *a = left, *b = right;
  if (a->seconds != b->seconds) return a->seconds < b->seconds ? 1 : -1;
  return strcmp(a->name, b->name);
}

ListedTimers timersOf(const sunTimerProfile* run) {
  sunTimerSummary* summary = need(sunTimerSummaryCreate(run));
  int cpu = !strcmp(sunTimerFactText(&run->meta, "clock"), "cpu");
  ListedTimers listed = {need(calloc((size_t)summary->timer_count + 1, sizeof *listed.timers)), 0,
                         summary->seconds, cpu ? "CPU time" : "wall time"};
  for (int i = 0; i < summary->timer_count; i++) {
    if (summary->timers[i].seconds > 0) listed.timers[listed.count++] = summary->timers[i];
  }
  qsort(listed.timers, (size_t)listed.count, sizeof *listed.timers, longestFirst);
  sunTimerSummaryFree(summary);
  return listed;
}
