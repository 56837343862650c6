/* The chart of a comparison: a stacked bar for each configuration, over the dots of its repeats. */
#include <math.h>

#include "page.h"

/* The segments, numbered as their fills. */
enum { FUNCTION, SETUP, SOLVE, OWN, OUTSIDE, PRECONDITIONER, OTHER, JACOBIAN, SEGMENT_COUNT };

static const char* const segment_names[SEGMENT_COUNT] = {[FUNCTION] = "function evaluations",
                                                         [SETUP] = "rest of linear setup",
                                                         [SOLVE] = "rest of linear solve",
                                                         [OWN] = "solver's own work",
                                                         [OUTSIDE] = "outside all timers",
                                                         [PRECONDITIONER] = "preconditioner",
                                                         [OTHER] = "other timers",
                                                         [JACOBIAN] = "Jacobian"};

/* From left to right: neighbours differ in lightness as well as in hue. */
static const int segment_order[SEGMENT_COUNT] = {FUNCTION,       JACOBIAN, SETUP, SOLVE,
                                                 PRECONDITIONER, OTHER,    OWN,   OUTSIDE};

/* The segment of a path's self time: that of the nearest path at or above it that has one. */
static int segmentOf(const sunTimerSummary* summary, int index) {
  for (int i = index; i > 0; i = summary->paths[i].parent) {
    switch (summary->paths[i].builtin) {
    case SUNTIMER_BUILTIN_FEVAL: return FUNCTION;
    case SUNTIMER_BUILTIN_JACOBIAN_GENERATION: return JACOBIAN;
    case SUNTIMER_BUILTIN_LS_SETUP: return SETUP;
    case SUNTIMER_BUILTIN_LS_SOLVE: return SOLVE;
    case SUNTIMER_BUILTIN_PRE_SETUP:
    case SUNTIMER_BUILTIN_PRE_SOLVE: return PRECONDITIONER;
    default:
      if (sunTimerIsOwnWork(&summary->paths[i])) return i == index ? OWN : OTHER;
    }
  }
  return index ? OTHER : OUTSIDE;
}

static void splitRun(const sunTimerSummary* summary, double* shares) {
  for (int i = 0; i < summary->path_count; i++) {
    shares[segmentOf(summary, i)] +=
        sunTimerShare(summary->paths[i].self_seconds, summary->seconds);
  }
}

/* `longest` is the seconds at the right edge, or 0 to stretch the bar and leave out the dots. */
static void putBar(const Configuration* configuration, double longest, FILE* stream) {
  double shares[SEGMENT_COUNT] = {0};
  splitRun(configuration->summary, shares);
  fprintf(stream, "<div class=\"track\"><div class=\"bar\" style=\"width:%.2f%%\">",
          longest > 0 ? 100 * sunTimerShare(configuration->median, longest) : 100);
  for (int i = 0; i < SEGMENT_COUNT; i++) {
    const int segment = segment_order[i];
    if (!(shares[segment] > 0)) continue;
    fprintf(stream, "<i class=\"fill-%d\" style=\"width:%.2f%%\" title=\"%s: %s\"></i>", segment,
            100 * shares[segment], segment_names[segment], SUNTIMER_PERCENT(shares[segment]));
  }
  fputs("</div>", stream);
  for (int i = 0; longest > 0 && i < configuration->run_count; i++) {
    fprintf(stream, "<b style=\"left:%.2f%%\" title=\"%s\"></b>",
            100 * sunTimerShare(configuration->samples[i], longest),
            SUNTIMER_SECONDS(configuration->samples[i]));
  }
  fputs("</div>", stream);
}

static void putChart(const Comparison* comparison, const char* caption, double longest,
                     FILE* stream) {
  fprintf(stream, "<figure><figcaption>%s</figcaption><div class=\"bars\">\n", caption);
  for (int i = 0; i < comparison->configuration_count; i++) {
    const Configuration* configuration = &comparison->configurations[comparison->ranking[i]];
    fputs(comparison->ranking[i] == comparison->winner ? "<div class=\"winner\">" : "<div>",
          stream);
    htmlWrapped("<span class=\"name\">", configuration->name, "</span>", stream);
    if (configuration->failure) {
      htmlWrapped("<span class=\"failure\">failed: ", configuration->failure, "</span>", stream);
    } else {
      putBar(configuration, longest, stream);
      fprintf(stream, "<span class=\"median\">%s</span>", SUNTIMER_SECONDS(configuration->median));
      htmlWrapped("<span class=\"note\">", configuration->judgement, "</span>", stream);
    }
    fputs("</div>\n", stream);
  }
  fputs("</div></figure>\n", stream);
}

void htmlBars(const Comparison* comparison, FILE* stream) {
  double longest = 0, shares[SEGMENT_COUNT] = {0};
  for (int i = 0; i < comparison->configuration_count; i++) {
    const Configuration* configuration = &comparison->configurations[i];
    if (configuration->failure) continue;
    longest = fmax(longest, configuration->samples[configuration->run_count - 1]);
    splitRun(configuration->summary, shares);
  }
  fputs("<div class=\"views\">\n", stream);
  putChart(comparison, "Wall time", longest, stream);
  if (longest > 0) putChart(comparison, "Shares", 0, stream);
  fputs("</div>\n<div class=\"legend\">", stream); /* without what is too thin to see */
  for (int i = 0; i < SEGMENT_COUNT; i++) {
    const int segment = segment_order[i];
    if (shares[segment] > 0.002) htmlKey(segment, segment_names[segment], stream);
  }
  fputs("</div>\n<p class=\"note\">A bar is the median, split as in the run nearest to it. "
        "Each dot is one run.</p>\n",
        stream);
}
