/* Places values on scales, and draws what surrounds a plot's shapes. */
#include "plot.h"

#include <math.h>

#include "profile/figures.h"

enum { USUAL_TICKS = 6 };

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

static int linearTicks(const Scale* scale, int most, double* ticks) {
  const double least = (scale->high - scale->low) / (most - 0.5);
  if (!(least > 0 && isfinite(least))) return 0;
  double step = pow(10, floor(log10(least)));
  if (step < least) step *= 2 * step >= least ? 2 : 5 * step >= least ? 5 : 10;
  int count = 0;
  for (; count < most; count++) {
    ticks[count] = (ceil(scale->low / step - 1e-9) + count) * step;
    if (!(ticks[count] <= scale->high + 1e-9 * step)) break;
  }
  return count;
}

/* Labels in every so many decades, at these multiples of the power of ten. 0 ends the list. */
typedef struct {
  int decades, multiples[4];
} Spacing;

/* Returns their number, or -1 if that is above `most`. */
static int spacedTicks(const Scale* scale, const Spacing* spacing, int most, double* ticks) {
  const double low = log10(scale->low - scale->origin), high = log10(scale->high - scale->origin);
  if (!(isfinite(low) && isfinite(high))) return 0;
  int count = 0;
  for (int power = (int)floor(low); power <= high + 1e-9; power++) {
    if (power % spacing->decades) continue;
    for (const int* multiple = spacing->multiples; *multiple; multiple++) {
      const double place = power + log10(*multiple);
      if (place < low - 1e-9 || place > high + 1e-9) continue;
      if (count == most) return -1;
      ticks[count++] = scale->origin + *multiple * pow(10, power);
    }
  }
  return count;
}

int findTicks(const Scale* scale, double ticks[MAX_TICKS]) {
  static const Spacing spacings[] = {{1, {1, 2, 5}}, {1, {1, 3}}, {1, {1}},  {2, {1}},
                                     {3, {1}},       {5, {1}},    {10, {1}}, {20, {1}},
                                     {50, {1}},      {100, {1}},  {200, {1}}};
  const int most = scale->labels ? scale->labels : USUAL_TICKS;
  if (!scale->logarithmic) return linearTicks(scale, most, ticks);
  for (size_t i = 0; i < sizeof spacings / sizeof *spacings; i++) {
    const int count = spacedTicks(scale, &spacings[i], most, ticks);
    if (count >= 0) return count;
  }
  return 0;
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
  int count = findTicks(&plot->y, ticks);
  fprintf(stream, "<p class=\"plot-title\">%s</p>\n<div class=\"plot%s\">", plot->title,
          plot->tall ? " tall" : "");
  for (int i = 0; i < count; i++) putLabel(&plot->y, "bottom", ticks[i], stream);
  fprintf(stream,
          "<svg role=\"group\" aria-label=\"%s\" viewBox=\"0 0 100 100\" "
          "preserveAspectRatio=\"none\">\n<path class=\"grid\" d=\"",
          plot->title);
  for (int i = 0; i < count; i++) fprintf(stream, "M0 %.2fH100", 100 - placeOn(&plot->y, ticks[i]));
  count = findTicks(&plot->x, ticks);
  for (int i = 0; i < count; i++) fprintf(stream, "M%.2f 0V100", placeOn(&plot->x, ticks[i]));
  fputs("\"/>\n", stream);
}

void htmlAxis(const Scale* scale, FILE* stream) {
  double ticks[MAX_TICKS];
  const int count = findTicks(scale, ticks);
  fputs("<div class=\"axis\">", stream);
  for (int i = 0; i < count; i++) putLabel(scale, "left", ticks[i], stream);
  fputs("</div>\n<p class=\"note axis-title\">", stream);
}
