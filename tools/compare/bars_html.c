/* Draws a stacked bar for each configuration, over the dots of its repeats. */
#include "bars_html.h"

#include <math.h>

#include "html/page.h"
#include "html/parts.h"
#include "profile/figures.h"

/* A part with a smaller share in every bar is too thin to see, and is left out of the legend. */
static const double visible_share = 0.002;

/* Each part's share of what is measured, in the run nearest to the median. */
static void splitRun(Measure by, const sunTimerSummary* summary, double* shares) {
  double whole = 0;
  for (int part = 0; part < PART_COUNT; part++) shares[part] = 0;
  for (int i = 0; i < summary->path_count; i++) {
    if (!measureCovers(by, summary, i)) continue;
    shares[partOfPath(summary, i)] += summary->paths[i].self_seconds;
    whole += summary->paths[i].self_seconds;
  }
  for (int part = 0; part < PART_COUNT; part++) shares[part] = sunTimerShare(shares[part], whole);
}

/* `longest` is the seconds at the right edge, or 0 to stretch the bar and leave out the dots. */
static void putBar(Measure by, const Configuration* configuration, double longest, FILE* stream) {
  double shares[PART_COUNT];
  splitRun(by, configuration->summary, shares);
  htmlWrapped("<div class=\"track\" role=\"group\" aria-label=\"", configuration->name, "\">",
              stream);
  fprintf(stream, "<div class=\"bar\" style=\"width:%.2f%%\">",
          longest > 0 ? 100 * sunTimerShare(configuration->median, longest) : 100);
  for (Part part = 0; part < PART_COUNT; part++) {
    if (!(shares[part] > 0)) continue;
    fprintf(stream, "<i class=\"%s\" style=\"width:%.2f%%\" data-figures=\"%s: %s, %s\"></i>",
            partFill(part), 100 * shares[part], partName(part),
            SUNTIMER_SECONDS(shares[part] * configuration->median), SUNTIMER_PERCENT(shares[part]));
  }
  fputs("</div>", stream);
  for (int i = 0; longest > 0 && i < configuration->run_count; i++) {
    fprintf(stream, "<b style=\"left:%.2f%%\" data-figures=\"one run: %s\"></b>",
            100 * sunTimerShare(configuration->samples[i], longest),
            SUNTIMER_SECONDS(configuration->samples[i]));
  }
  fputs("</div>", stream);
}

static void putRows(const Comparison* comparison, double longest, FILE* stream) {
  fputs("<div class=\"bars\">\n", stream);
  for (int i = 0; i < comparison->configuration_count; i++) {
    const Configuration* configuration = ranked(comparison, i);
    fputs(comparison->ranking[i] == comparison->winner ? "<div class=\"winner\">" : "<div>",
          stream);
    htmlWrapped("<span class=\"name\">", configuration->name, "</span>", stream);
    if (configuration->failure) {
      fprintf(stream, "<span class=\"failure\">%s: ", configuration->judgement);
      htmlWrapped("", configuration->failure, "</span>", stream);
    } else {
      putBar(comparison->by, configuration, longest, stream);
      fprintf(stream, "<span class=\"median\">%s</span>", SUNTIMER_SECONDS(configuration->median));
      htmlWrapped("<span class=\"note\">", configuration->standing, "</span>", stream);
    }
    fputs("</div>\n", stream);
  }
  fputs("</div>\n", stream);
}

static void putLegend(const Comparison* comparison, FILE* stream) {
  double shares[PART_COUNT], largest[PART_COUNT] = {0};
  for (int i = 0; i < comparison->finished_count; i++) {
    splitRun(comparison->by, ranked(comparison, i)->summary, shares);
    for (int part = 0; part < PART_COUNT; part++) largest[part] = fmax(largest[part], shares[part]);
  }
  fputs("<div class=\"legend\">", stream);
  for (Part part = 0; part < PART_COUNT; part++) {
    if (largest[part] > visible_share) htmlKey(part, partName(part), stream);
  }
  fputs("</div>\n", stream);
}

static void putChart(const Comparison* comparison, const char* caption, double longest,
                     const char* note, FILE* stream) {
  htmlWrapped("<figure><figcaption>", caption, "</figcaption>", stream);
  putRows(comparison, longest, stream);
  putLegend(comparison, stream);
  fprintf(stream, "<p class=\"note\">%s%s</p></figure>\n", note,
          comparison->finished_count < comparison->configuration_count
              ? " What did not finish has no bar."
              : "");
}

void htmlBars(const Comparison* comparison, FILE* stream) {
  double longest = 0;
  for (int i = 0; i < comparison->finished_count; i++) {
    const Configuration* configuration = ranked(comparison, i);
    longest = fmax(longest, configuration->samples[configuration->run_count - 1]);
  }
  if (!comparison->finished_count) {
    putRows(comparison, 0, stream);
    return;
  }
  fputs("<div class=\"views\">\n", stream);
  if (longest > 0) {
    putChart(comparison, comparison->measured, longest,
             "A bar is the median, split as in the run nearest to it. Each dot is one run.",
             stream);
  }
  putChart(comparison, "shares", 0, "Each bar is the whole of the run nearest to the median.",
           stream);
  fputs("</div>\n", stream);
}
