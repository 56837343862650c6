/* Plots a solver's timeline: cost, step size and rejections over one axis of simulated time.
 *
 * Cost and rejections are drawn as running sums, so that a burst shows as a jump however short it
 * is. */
#include "timeline.h"

#include <float.h>
#include <math.h>

#include "parts.h"
#include "plot.h"
#include "profile/dearest.h"
#include "profile/figures.h"

/* The layers of the cost, from the bottom: the timeline's split, then the rest. */
static const struct {
  Part part;
  const char* name;
} layers[SUNTIMER_SPLIT_COUNT + 1] = {{PART_FUNCTION, "function evaluations"},
                                      {PART_SETUP, "linear setups"},
                                      {PART_SOLVE, "linear solves"},
                                      {PART_OWN, "own work and other callbacks"}};

typedef struct {
  FILE* stream;
  const sunTimerDearest* dearest;
  const sunTimerInterval* intervals;
  int count;
  Scale time;
} View;

static void openPlot(const View* view, const char* title, Scale scale, int tall) {
  const Plot plot = {.title = title, .x = view->time, .y = scale, .tall = tall};
  htmlPlotBegin(&plot, view->stream);
}

static void openStrip(const View* view, const char* kind, const sunTimerInterval* interval) {
  double left = placeOn(&view->time, interval->t_begin);
  fprintf(view->stream, "<rect class=\"%s\" x=\"%.3f\" y=\"-5\" width=\"%.3f\" height=\"110\"",
          kind, left, fmax(placeOn(&view->time, interval->t_end) - left, 0.001));
}

/* Marks a burst, gives each interval its figures, and closes the plot. */
static void closePlot(const View* view) {
  if (view->dearest->burst) {
    openStrip(view, "dearest", &view->dearest->part);
    fputs("/>\n", view->stream);
  }
  for (int i = 0; i < view->count; i++) {
    const sunTimerInterval* in = &view->intervals[i];
    openStrip(view, "interval", in);
    fprintf(view->stream, " data-figures=\"t = %s: %s, %lld steps, %lld rejected, h = %.2g to %.2g",
            SUNTIMER_SPAN(in->t_begin, in->t_end), SUNTIMER_SECONDS(in->seconds), in->steps,
            in->rejections, in->h_min, in->h_max);
    if (in->steps) fprintf(view->stream, ", order %.1f", in->order_sum / (double)in->steps);
    fputs("\"/>\n", view->stream);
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
    fprintf(view->stream, "<path class=\"%s\" d=\"M0 100", partFill(layers[layer].part));
  }
  for (int i = 0; i < view->count; i++) {
    const sunTimerInterval* interval = &view->intervals[i];
    fprintf(view->stream, "H%.3f", placeOn(&view->time, interval->t_begin));
    sum += amountOf(interval, layer);
    fprintf(view->stream, "L%.3f %.2f", placeOn(&view->time, interval->t_end),
            100 - placeOn(scale, sum));
  }
  fputs("V100Z\"/>\n", view->stream);
}

static void plotCost(const View* view) {
  Scale scale = scaleOfSum(view, SUNTIMER_SPLIT_COUNT);
  scale.of_seconds = 1;
  openPlot(view, "Time spent so far", scale, 1);
  for (int layer = SUNTIMER_SPLIT_COUNT; layer >= 0; layer--) putRunningSum(view, &scale, layer);
  closePlot(view);
}

/* A failing solver may shrink its step through hundreds of decades, which would flatten all else.
 * So the axis leaves out steps that are too small to change t, and has a largest span. */
static Scale scaleOfSteps(const View* view) {
  static const double largest_span = 1e24;
  Scale scale = emptyDecades();
  scale.labels = 8;
  for (int i = 0; i < view->count; i++) {
    const sunTimerInterval* in = &view->intervals[i];
    if (!(in->h_min > 0)) continue;
    const double unfelt = DBL_EPSILON * fmin(fabs(in->t_begin), fabs(in->t_end));
    coverDecade(&scale, fmax(in->h_min, unfelt));
    coverDecade(&scale, fmax(in->h_max, unfelt));
  }
  scale.low = fmax(scale.low, scale.high / largest_span);
  return scale;
}

static void plotStepSize(const View* view) {
  const Scale scale = scaleOfSteps(view);
  double smallest = HUGE_VAL;
  for (int i = 0; i < view->count; i++) {
    if (view->intervals[i].h_min > 0) smallest = fmin(smallest, view->intervals[i].h_min);
  }
  char title[2 * SUNTIMER_FIGURE_SIZE] = "Step size, smallest to largest";
  if (smallest < scale.low)
    snprintf(title, sizeof title, "Step size, which falls below the axis to %.2g", smallest);
  openPlot(view, title, scale, 1);
  fputs("<path class=\"range\" d=\"", view->stream);
  for (int i = 0; i < view->count; i++) {
    const sunTimerInterval* in = &view->intervals[i];
    if (!(in->h_min > 0)) continue;
    double left = placeOn(&view->time, in->t_begin);
    fprintf(view->stream, "M%.3f %.2fH%.3fV%.2fH%.3fZ", left, 100 - placeOn(&scale, in->h_min),
            placeOn(&view->time, in->t_end), 100 - placeOn(&scale, in->h_max), left);
  }
  fputs("\"/>\n", view->stream);
  closePlot(view);
}

static void plotRejections(const View* view) {
  Scale scale = scaleOfSum(view, REJECTIONS);
  scale.high = fmax(scale.high, 3);
  scale.labels = 4;
  openPlot(view, "Rejected attempts so far", scale, 0);
  putRunningSum(view, &scale, REJECTIONS);
  closePlot(view);
}

/* Plots intervals `first` to `last`. A logarithmic axis starts a decade before the end of the first
 * one, and is labelled with the time since its start. */
static void putView(View view, const char* caption, int first, int last, int logarithmic) {
  view.intervals += first;
  view.count = last - first + 1;
  double start = view.intervals[0].t_begin;
  view.time = (Scale){
      .low = start, .high = view.intervals[view.count - 1].t_end, .logarithmic = logarithmic};
  if (logarithmic) {
    view.time.origin = start;
    view.time.low = start + (view.intervals[0].t_end - start) / 10;
  }
  fprintf(view.stream, "<figure><figcaption>%s</figcaption>\n", caption);
  fputs("<div class=\"legend\">", view.stream);
  for (int i = 0; i <= SUNTIMER_SPLIT_COUNT; i++)
    htmlKey(layers[i].part, layers[i].name, view.stream);
  fputs("</div>\n", view.stream);
  plotCost(&view);
  plotStepSize(&view);
  plotRejections(&view);
  htmlAxis(&view.time, view.stream);
  fputs("simulated time", view.stream);
  if (view.time.origin != 0) fprintf(view.stream, " since t = %.12g", start);
  fprintf(view.stream, "%s</p></figure>\n",
          view.dearest->burst ? "; dashes mark the dearest interval" : "");
}

void htmlTimeline(const sunTimerTimeline* timeline, FILE* stream) {
  sunTimerDearest dearest;
  if (!sunTimerFindDearest(timeline, &dearest)) return;
  View view = {.stream = stream, .dearest = &dearest, .intervals = timeline->intervals};
  int last = (int)timeline->count - 1;
  fputs("<h3>Along simulated time</h3>\n<div class=\"views\">\n", stream);
  if (dearest.logarithmic) putView(view, "Logarithmic axis", 0, last, 1);
  putView(view, "Linear axis", 0, last, 0);
  if (!dearest.logarithmic && dearest.whole_decades > 0) {
    putView(view, "Logarithmic axis", 0, last, 1);
  }
  if (dearest.burst) putView(view, "Dearest interval", dearest.first, dearest.last, 0);
  fputs("</div>\n", stream);
}
