/* Places values on scales, and draws what surrounds a plot's shapes. */
#include "plot.h"

#include <math.h>

#include "profile/figures.h"

enum { MAX_TICKS = 6 };

double placeOn(const Scale* scale, double value) {
  if (!scale->logarithmic) {
    return 100 * sunTimerShare(value - scale->low, scale->high - scale->low);
  }
  double low = scale->low - scale->origin;
  return 100 * sunTimerShare(log((value - scale->origin) / low),
                             log((scale->high - scale->origin) / low));
}

Scale emptyDecades(void) { return (Scale){.low = HUGE_VAL, .logarithmic = 1}; }

void coverDecade(Scale* scale, double value) {
  scale->low = fmin(scale->low, pow(10, floor(log10(value) - 0.01)));
  scale->high = fmax(scale->high, pow(10, ceil(log10(value) + 0.01)));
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

/* `edge` is the CSS property that places the label. */
static void putLabel(const Scale* scale, const char* edge, double tick, FILE* stream) {
  const int far_from_zero =
      !scale->logarithmic && fabs(scale->low) >= 1e3 * (scale->high - scale->low);
  fprintf(stream, "<span style=\"%s:%.2f%%\">", edge, placeOn(scale, tick));
  if (scale->of_seconds) {
    fprintf(stream, "%s</span>", SUNTIMER_SECONDS(tick));
  } else {
    fprintf(stream, "%.*g</span>", far_from_zero ? 12 : 6, tick - scale->origin);
  }
}

void htmlPlotBegin(const Plot* plot, FILE* stream) {
  double ticks[MAX_TICKS];
  int count = findTicks(&plot->y, plot->tall ? MAX_TICKS : MAX_TICKS - 2, ticks);
  fprintf(stream, "<p class=\"plot-title\">%s</p>\n<div class=\"plot%s\">", plot->title,
          plot->tall ? " tall" : "");
  for (int i = 0; i < count; i++) putLabel(&plot->y, "bottom", ticks[i], stream);
  fprintf(stream,
          "<svg role=\"group\" aria-label=\"%s\" viewBox=\"0 0 100 100\" "
          "preserveAspectRatio=\"none\">\n<path class=\"grid\" d=\"",
          plot->title);
  for (int i = 0; i < count; i++) fprintf(stream, "M0 %.2fH100", 100 - placeOn(&plot->y, ticks[i]));
  count = findTicks(&plot->x, MAX_TICKS, ticks);
  for (int i = 0; i < count; i++) fprintf(stream, "M%.2f 0V100", placeOn(&plot->x, ticks[i]));
  fputs("\"/>\n", stream);
}

void htmlAxis(const Scale* scale, FILE* stream) {
  double ticks[MAX_TICKS];
  const int count = findTicks(scale, MAX_TICKS, ticks);
  fputs("<div class=\"axis\">", stream);
  for (int i = 0; i < count; i++) putLabel(scale, "left", ticks[i], stream);
  fputs("</div>\n<p class=\"note axis-title\">", stream);
}
