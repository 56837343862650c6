/* Plots a solver's timeline: cost, step size and rejections over one axis of simulated time.
 *
 * Cost and rejections are drawn as running sums, so that a burst shows as a jump however short it
 * is. Shapes are SVG in percent of the plot, which stretches; labels are HTML, which does not. */
#include <math.h>

#include "page.h"
#include "profile/dearest.h"

enum { MAX_TICKS = 6 };

/* A scale from `low` at 0 to `high` at 100; a logarithmic one is of the distance from `origin`. */
typedef struct {
  double low, high, origin;
  int logarithmic;
} Scale;

typedef struct {
  FILE* stream;
  const sunTimerDearest* dearest;
  const sunTimerInterval* intervals;
  int count;
  Scale time;
} View;

static double place(const Scale* scale, double value) {
  if (!scale->logarithmic) {
    return 100 * sunTimerShare(value - scale->low, scale->high - scale->low);
  }
  double low = scale->low - scale->origin;
  return 100 * sunTimerShare(log((value - scale->origin) / low),
                             log((scale->high - scale->origin) / low));
}

/* Finds up to `most` round values on the scale, and returns their number. */
static int findTicks(const Scale* scale, int most, double* ticks) {
  double low = scale->logarithmic ? log10(scale->low - scale->origin) : scale->low;
  double high = scale->logarithmic ? log10(scale->high - scale->origin) : scale->high;
  double least = (high - low) / (most - 0.5);
  if (!(least > 0 && isfinite(least))) return 0;
  double step = scale->logarithmic ? ceil(least) : pow(10, floor(log10(least)));
  if (step < least) step *= 2 * step >= least ? 2 : 5 * step >= least ? 5 : 10;
  int count = 0;
  for (; count < most; count++) {
    double tick = (ceil(low / step - 1e-9) + count) * step;
    if (!(tick <= high + 1e-9 * step)) break;
    ticks[count] = scale->logarithmic ? scale->origin + pow(10, tick) : tick;
  }
  return count;
}

/* Opens a plot with its title, its vertical scale and its grid. */
static void openPlot(const View* view, const char* title, const Scale* scale, int of_seconds) {
  FILE* stream = view->stream;
  double ticks[MAX_TICKS], times[MAX_TICKS];
  int count = findTicks(scale, of_seconds ? MAX_TICKS : MAX_TICKS - 2, ticks);
  fprintf(stream, "<p class=\"plot-title\">%s</p>\n<div class=\"plot%s\">", title,
          of_seconds ? " tall" : "");
  for (int i = 0; i < count; i++) {
    fprintf(stream, "<span style=\"bottom:%.2f%%\">", place(scale, ticks[i]));
    if (of_seconds) {
      fprintf(stream, "%s</span>", SUNTIMER_SECONDS(ticks[i]));
    } else {
      fprintf(stream, "%g</span>", ticks[i]);
    }
  }
  fprintf(stream,
          "<svg role=\"img\" aria-label=\"%s\" viewBox=\"0 0 100 100\" "
          "preserveAspectRatio=\"none\">\n<path class=\"grid\" d=\"",
          title);
  for (int i = 0; i < count; i++) fprintf(stream, "M0 %.2fH100", 100 - place(scale, ticks[i]));
  count = findTicks(&view->time, MAX_TICKS, times);
  for (int i = 0; i < count; i++) fprintf(stream, "M%.2f 0V100", place(&view->time, times[i]));
  fputs("\"/>\n", stream);
}

static void openStrip(const View* view, const char* kind, const sunTimerInterval* interval) {
  double left = place(&view->time, interval->t_begin);
  fprintf(view->stream, "<rect class=\"%s\" x=\"%.3f\" y=\"-5\" width=\"%.3f\" height=\"110\">",
          kind, left, fmax(place(&view->time, interval->t_end) - left, 0.001));
}

/* Marks a burst, gives each interval its figures as a tooltip, and closes the plot. */
static void closePlot(const View* view) {
  if (view->dearest->burst) {
    openStrip(view, "dearest", &view->dearest->part);
    fputs("</rect>\n", view->stream);
  }
  for (int i = 0; i < view->count; i++) {
    const sunTimerInterval* in = &view->intervals[i];
    openStrip(view, "interval", in);
    fprintf(view->stream, "<title>t = %s: %s, %lld steps, %lld rejections, h = %.2g to %.2g",
            SUNTIMER_SPAN(in->t_begin, in->t_end), SUNTIMER_SECONDS(in->seconds), in->steps,
            in->rejections, in->h_min, in->h_max);
    if (in->steps) fprintf(view->stream, ", order %.1f", in->order_sum / (double)in->steps);
    fputs("</title></rect>\n", view->stream);
  }
  fputs("</svg></div>\n", view->stream);
}

enum { REJECTIONS = -1 };

/* An interval's rejections, or its seconds up to and including one part of the split. */
static double amountOf(const sunTimerInterval* interval, int layer) {
  if (layer == REJECTIONS) return (double)interval->rejections;
  if (layer == SUNTIMER_SPLIT_COUNT) return interval->seconds;
  double seconds = 0;
  for (int i = 0; i <= layer; i++) seconds += interval->split[i];
  return seconds;
}

static Scale scaleOfSum(const View* view, int layer) {
  Scale scale = {0};
  for (int i = 0; i < view->count; i++) scale.high += amountOf(&view->intervals[i], layer);
  return scale;
}

static void putRunningSum(const View* view, const Scale* scale, int layer) {
  double sum = 0;
  if (layer == REJECTIONS) {
    fputs("<path class=\"rejections\" d=\"M0 100", view->stream);
  } else {
    fprintf(view->stream, "<path class=\"fill-%d\" d=\"M0 100", layer);
  }
  for (int i = 0; i < view->count; i++) {
    const sunTimerInterval* interval = &view->intervals[i];
    fprintf(view->stream, "H%.3f", place(&view->time, interval->t_begin));
    sum += amountOf(interval, layer);
    fprintf(view->stream, "L%.3f %.2f", place(&view->time, interval->t_end),
            100 - place(scale, sum));
  }
  fputs("V100Z\"/>\n", view->stream);
}

static void plotCost(const View* view) {
  Scale scale = scaleOfSum(view, SUNTIMER_SPLIT_COUNT);
  openPlot(view, "Time spent so far", &scale, 1);
  for (int layer = SUNTIMER_SPLIT_COUNT; layer >= 0; layer--) putRunningSum(view, &scale, layer);
  closePlot(view);
}

static void plotStepSize(const View* view) {
  Scale scale = {HUGE_VAL, 0, 0, 1};
  for (int i = 0; i < view->count; i++) {
    if (!(view->intervals[i].h_min > 0)) continue;
    scale.low = fmin(scale.low, pow(10, floor(log10(view->intervals[i].h_min) - 0.01)));
    scale.high = fmax(scale.high, pow(10, ceil(log10(view->intervals[i].h_max) + 0.01)));
  }
  openPlot(view, "Step size, smallest to largest", &scale, 0);
  fputs("<path class=\"range\" d=\"", view->stream);
  for (int i = 0; i < view->count; i++) {
    const sunTimerInterval* in = &view->intervals[i];
    if (!(in->h_min > 0)) continue;
    double left = place(&view->time, in->t_begin);
    fprintf(view->stream, "M%.3f %.2fH%.3fV%.2fH%.3fZ", left, 100 - place(&scale, in->h_min),
            place(&view->time, in->t_end), 100 - place(&scale, in->h_max), left);
  }
  fputs("\"/>\n", view->stream);
  closePlot(view);
}

static void plotRejections(const View* view) {
  Scale scale = scaleOfSum(view, REJECTIONS);
  scale.high = fmax(scale.high, 3);
  openPlot(view, "Rejected attempts so far", &scale, 0);
  putRunningSum(view, &scale, REJECTIONS);
  closePlot(view);
}

/* Plots intervals `first` to `last`. A logarithmic axis starts a decade before the end of the first
 * one, and is labelled with the time since its start. */
static void putView(View view, const char* caption, int first, int last, int logarithmic) {
  double ticks[MAX_TICKS];
  view.intervals += first;
  view.count = last - first + 1;
  double start = view.intervals[0].t_begin;
  view.time = (Scale){start, view.intervals[view.count - 1].t_end, 0, logarithmic};
  if (logarithmic) {
    view.time.origin = start;
    view.time.low = start + (view.intervals[0].t_end - start) / 10;
  }
  fprintf(view.stream, "<figure><figcaption>%s</figcaption>\n", caption);
  plotCost(&view);
  plotStepSize(&view);
  plotRejections(&view);
  fputs("<div class=\"axis\">", view.stream);
  int count = findTicks(&view.time, MAX_TICKS, ticks);
  for (int i = 0; i < count; i++) {
    fprintf(view.stream, "<span style=\"left:%.2f%%\">%.*g</span>", place(&view.time, ticks[i]),
            logarithmic || fabs(start) < 1e3 * (view.time.high - start) ? 6 : 12,
            ticks[i] - view.time.origin);
  }
  fputs("</div>\n<p class=\"note axis-title\">simulated time", view.stream);
  if (view.time.origin != 0) fprintf(view.stream, " since t = %.12g", start);
  fprintf(view.stream, "%s</p></figure>\n",
          view.dearest->burst ? "; dashes mark the dearest interval" : "");
}

void htmlTimeline(const sunTimerTimeline* timeline, FILE* stream) {
  static const char* const layers[] = {"function evaluations", "linear setups", "linear solves",
                                       "own work and other callbacks"};
  sunTimerDearest dearest;
  if (!sunTimerFindDearest(timeline, &dearest)) return;
  View view = {.stream = stream, .dearest = &dearest, .intervals = timeline->intervals};
  int last = (int)timeline->count - 1;
  fputs("<h3>Along simulated time</h3>\n<div class=\"legend\">", stream);
  for (int i = 0; i <= SUNTIMER_SPLIT_COUNT; i++) htmlKey(i, layers[i], stream);
  fputs("</div>\n<div class=\"views\">\n", stream);
  if (dearest.logarithmic) putView(view, "Logarithmic axis", 0, last, 1);
  putView(view, "Linear axis", 0, last, 0);
  if (!dearest.logarithmic && dearest.whole_decades > 0) {
    putView(view, "Logarithmic axis", 0, last, 1);
  }
  if (dearest.burst) putView(view, "Dearest interval", dearest.first, dearest.last, 0);
  fputs("</div>\n", stream);
}
