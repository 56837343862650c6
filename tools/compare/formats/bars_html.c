/* Draws a stacked bar for each configuration, over the dots of its repeats. */
#include "bars_html.h"

#include <math.h>

#include "html/page.h"
#include "html/parts.h"
#include "profile/figures.h"

/* A part with a smaller share in every bar is too thin to see, and is left out of the legend. */
static const double visible_share = 0.002;

/* The run nearest to a configuration's median, as its bar shows it. */
typedef struct {
  double seconds[PART_COUNT];
  double whole;
  int is_scaled; /* threads or ranks ran side by side, so that their sum is no wall time */
} Split;

/* How long the timers of any one thread were running. */
static double longestRoot(const sunTimerProfile* profile) {
  double longest = 0;
  for (int i = 0; i < profile->location_count; i++) {
    const sunTimerLocation* location = &profile->locations[i];
    if (location->node_count) longest = fmax(longest, location->nodes[0].seconds);
  }
  return longest;
}

static void scaleTo(double seconds, Split* split) {
  const double factor = sunTimerShare(seconds, split->whole);
  for (int part = 0; part < PART_COUNT; part++) split->seconds[part] *= factor;
  split->whole = seconds;
}

/* A process lives longer than its timers run. */
static void fitToWallTime(const sunTimerProfile* profile, Split* split) {
  const double run = fmin(longestRoot(profile), profile->wall_seconds);
  scaleTo(run, split);
  split->is_scaled = profile->location_count > 1;
  split->seconds[PART_BEYOND_RUN] = profile->wall_seconds - run;
  split->whole = profile->wall_seconds;
}

static Split splitRun(Measure by, const Configuration* configuration) {
  const sunTimerSummary* summary = configuration->summary;
  Split split = {0};
  for (int i = 0; i < summary->path_count; i++) {
    if (!measureCovers(by, summary, i)) continue;
    split.seconds[partOfPath(summary, i)] += summary->paths[i].self_seconds;
    split.whole += summary->paths[i].self_seconds;
  }
  if (by.kind == MEASURE_WALL) {
    fitToWallTime(configuration->profile, &split);
  } else if (countRanks(configuration->profile) > 1) {
    scaleTo(measureSeconds(by, configuration->profile, summary), &split);
    split.is_scaled = 1;
  }
  return split;
}

/* `longest` is the seconds at the right edge, or 0 to stretch the bar and leave out the dots. */
static void putBar(Measure by, const Configuration* configuration, double longest, FILE* stream) {
  const Split split = splitRun(by, configuration);
  htmlWrapped("<div class=\"track\" role=\"group\" aria-label=\"", configuration->name, "\">",
              stream);
  fprintf(stream, "<div class=\"bar\" style=\"width:%.2f%%\">",
          longest > 0 ? 100 * sunTimerShare(configuration->median, longest) : 100);
  for (Part part = 0; part < PART_COUNT; part++) {
    const double share = sunTimerShare(split.seconds[part], split.whole);
    if (!(share > 0)) continue;
    fprintf(stream, "<i class=\"%s\" style=\"width:%.2f%%\" data-figures=\"%s: %s, %s\"></i>",
            partFill(part), 100 * share, partName(part), SUNTIMER_SECONDS(split.seconds[part]),
            SUNTIMER_PERCENT(share));
  }
  fputs("</div>", stream);
  for (int i = 0; longest > 0 && i < configuration->run_count; i++) {
    fprintf(stream, "<b style=\"left:%.2f%%\" data-figures=\"one run: %s\"></b>",
            100 * sunTimerShare(configuration->measurements[i], longest),
            SUNTIMER_SECONDS(configuration->measurements[i]));
  }
  fputs("</div>", stream);
}

static void putRows(const Comparison* comparison, double longest, FILE* stream) {
  fputs("<div class=\"bars\">\n", stream);
  for (int i = 0; i < comparison->configuration_count; i++) {
    const Configuration* configuration = ranked(comparison, i);
    fputs(comparison->ranking[i] == comparison->winner ? "<div class=\"winner\">" : "<div>",
          stream);
    htmlName("<span class=\"name\">", configuration->name, "</span>", stream);
    if (configuration->failure) {
      fprintf(stream, "<span class=\"failure\">%s: ", configuration->judgement);
      htmlWrapped("", configuration->failure, "</span>", stream);
    } else {
      putBar(comparison->by, configuration, longest, stream);
      fprintf(stream, "<span class=\"median\">%s</span>", SUNTIMER_SECONDS(configuration->median));
      htmlName("<span class=\"note\">", configuration->standing, "</span>", stream);
    }
    fputs("</div>\n", stream);
  }
  fputs("</div>\n", stream);
}

static void putLegend(const Comparison* comparison, FILE* stream) {
  double largest[PART_COUNT] = {0};
  int is_scaled = 0;
  for (int i = 0; i < comparison->finished_count; i++) {
    const Split split = splitRun(comparison->by, ranked(comparison, i));
    is_scaled |= split.is_scaled;
    for (int part = 0; part < PART_COUNT; part++)
      largest[part] = fmax(largest[part], sunTimerShare(split.seconds[part], split.whole));
  }
  fputs("<div class=\"legend\">", stream);
  for (Part part = 0; part < PART_COUNT; part++) {
    if (largest[part] > visible_share) htmlKey(part, partName(part), stream);
  }
  fputs("</div>\n", stream);
  if (largest[PART_BEYOND_RUN] > visible_share) {
    fputs("<p class=\"note\">Outside the run is what the command takes before its timers start and "
          "after they stop, as in loading libraries or starting Python. On the CPU clock, waiting "
          "counts there too.</p>\n",
          stream);
  }
  if (is_scaled) {
    fputs(
        "<p class=\"note\">Where threads or ranks ran side by side, their summed times are scaled "
        "to the longest of them.</p>\n",
        stream);
  }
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
    longest = fmax(longest, configuration->measurements[configuration->run_count - 1]);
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
