/* A listing as one HTML page with heat colours, which needs no other file. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "command.h"
#include "html/page.h"
#include "listing.h"
#include "profile/figures.h"

enum { HEATS = 5 };

extern const char heat_css[];

static void putText(const char* text, FILE* stream) {
  putSource(text, (int)strlen(text), 0, AS_HTML, stream);
}

/* The largest count that has this heat. Heats from 1 to HEATS are even on a logarithmic scale. */
static long long heatLimit(const Listing* listing, int heat) {
  if (heat == HEATS) return listing->largest;
  return heat ? (long long)pow((double)listing->largest, (double)heat / HEATS) : 0;
}

static int heatOf(const Listing* listing, long long count) {
  int heat = 0;
  while (heat < HEATS && count > heatLimit(listing, heat)) heat++;
  return heat;
}

static void putHead(const Listing* listing, FILE* stream) {
  char* title = formatted("Statement counts of %s", listing->program);
  htmlBegin(title, "", stream);
  free(title);
  fprintf(stream, "<style>\n%s</style>\n", heat_css);
  fputs("<p><a href=\"#totals\">Totals and hottest lines</a></p>\n"
        "<p class=\"legend\">A line's largest count: <span class=\"h0\">never ran</span>",
        stream);
  for (int heat = 1; heat <= HEATS; heat++) {
    if (heatLimit(listing, heat) == heatLimit(listing, heat - 1)) continue;
    fprintf(stream, "<span class=\"h%d\">up to %lld</span>", heat, heatLimit(listing, heat));
  }
  fputs("</p>\n", stream);
}

static void putFile(const Listing* listing, const ListedFile* file, FILE* stream) {
  fputs("<h2>", stream);
  putText(shortPath(file->path), stream);
  fputs("</h2>\n<div class=\"scroll\"><pre>", stream);
  Margin margin = marginOf(listing, file);
  for (int line = 0, next = 0; line < file->source.line_count; line++) {
    LineMarks marks = marksOfLine(file, line, &next);
    if (marks.count) {
      fprintf(stream, "<span class=\"h%d\" id=\"f%d-%d\">", heatOf(listing, marks.largest),
              (int)(file - listing->files), line + 1);
    }
    putListedLine(file, line, marks, margin, AS_HTML, stream);
    if (marks.count) fputs("</span>", stream);
  }
  fputs("</pre></div>\n", stream);
}

static void putTotals(const Listing* listing, FILE* stream) {
  char* executions = executionsText(listing);
  fprintf(stream,
          "<h2 id=\"totals\">Totals</h2>\n<dl>\n<dt>Largest count<dd>%lld\n"
          "<dt>Sum of counts<dd>%llu\n",
          listing->largest, listing->sum);
  if (executions) fprintf(stream, "<dt>Executions<dd>%s\n", executions);
  free(executions);

  fputs("</dl>\n<h2>Hottest lines</h2>\n<div class=\"scroll\"><table>\n"
        "<thead><tr><th>line<th>count<th class=\"words\">source</thead>\n",
        stream);
  for (int i = 0; i < listing->hottest_count; i++) {
    const HotLine* hot = &listing->hottest[i];
    fprintf(stream, "<tr><td><a href=\"#f%d-%d\">", (int)(hot->file - listing->files),
            hot->line + 1);
    putText(shortPath(hot->file->path), stream);
    fprintf(stream, ":%d</a><td class=\"h%d\" data-value=\"%lld\">%lld<td class=\"words\"><code>",
            hot->line + 1, heatOf(listing, hot->count), hot->count, hot->count);
    putExcerpt(&hot->file->source.lines[hot->line], AS_HTML, stream);
    fputs("</code></td>\n", stream);
  }
  fputs("</table></div>\n", stream);
}

static void putTimers(const sunTimerProfile* run, FILE* stream) {
  ListedTimers listed = timersOf(run);
  fprintf(stream, "<h2>Timers, in %s</h2>\n<div class=\"scroll\"><table>\n%s\n", listed.clock,
          listed.count ? "<thead><tr><th>timer<th>seconds<th>share</thead>"
                       : "<tr><td>None gathered any time.");
  for (int i = 0; i < listed.count; i++) {
    const sunTimerTotal* timer = &listed.timers[i];
    htmlWrapped("<tr><td>", timer->name, "</td>", stream);
    fprintf(stream, "<td data-value=\"%.15g\">%.6g</td>", timer->seconds, timer->seconds);
    htmlCell(timer->seconds, SUNTIMER_PERCENT(sunTimerShare(timer->seconds, listed.seconds)), NULL,
             stream);
    putc('\n', stream);
  }
  fputs("</table></div>\n", stream);
  free(listed.timers);
}

void writeListingHtml(const Listing* listing, FILE* stream) {
  putHead(listing, stream);
  for (int i = 0; i < listing->file_count; i++) {
    if (listing->files[i].mark_count) putFile(listing, &listing->files[i], stream);
  }
  putTotals(listing, stream);
  if (listing->run) putTimers(listing->run, stream);
  htmlEnd(stream);
}
