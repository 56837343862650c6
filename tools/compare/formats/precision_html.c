/* Plots time against error, with a line for each solver through its tolerances. */
#include "precision_html.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "command.h"
#include "html/page.h"
#include "html/plot.h"
#include "profile/figures.h"

enum { LINE_STYLES = 6 };  /* in page.css */
enum { TIME_LABELS = 10 }; /* so many fit the plot's height */

typedef struct {
  const Configuration* configuration;
  char* solver; /* the configuration's name without its tolerance factor */
  int line;     /* from 1, as the legend numbers it */
} Point;

/* A sweep names a configuration "klu,tolerance=0.1", or "tolerance=0.1" if it has no other list. */
static char* solverOf(const char* name) {
  const char* factor = strstr(name, "tolerance=");
  if (!factor) return formatted("%s", name);
  return factor == name ? formatted("the program's solver")
                        : formatted("%.*s", (int)(factor - name) - 1, name);
}

static int byLineAndFactor(const void* left, const void* right) {
  const Point *a = left, *b = right;
  if (a->line != b->line) return a->line - b->line;
  return ORDER(a->configuration->tolerance_factor, b->configuration->tolerance_factor);
}

/* Fills `points` in the order of the lines, and returns their number. */
static int findPoints(const Comparison* comparison, Point* points) {
  int count = 0, lines = 0;
  for (int i = 0; i < comparison->configuration_count; i++) {
    const Configuration* one = &comparison->configurations[i];
    if (one->failure || isnan(one->tolerance_factor)) continue;
    if (!(one->error > 0 && isfinite(one->error) && one->median > 0)) continue;
    Point point = {.configuration = one, .solver = solverOf(one->name)};
    for (int j = 0; j < count && !point.line; j++) {
      if (strcmp(points[j].solver, point.solver) == 0) point.line = points[j].line;
    }
    if (!point.line) point.line = ++lines;
    points[count++] = point;
  }
  qsort(points, (size_t)count, sizeof *points, byLineAndFactor);
  return count;
}

static int styleOf(const Point* point) { return (point->line - 1) % LINE_STYLES; }

static int startsLine(const Point* points, int index) {
  return index == 0 || points[index].line != points[index - 1].line;
}

static void putLines(const Plot* plot, const Point* points, int count, FILE* stream) {
  for (int i = 0; i < count; i++) {
    if (startsLine(points, i))
      fprintf(stream, "<polyline class=\"line-%d\" points=\"", styleOf(&points[i]));
    fprintf(stream, "%.2f,%.2f ", placeOn(&plot->x, points[i].configuration->error),
            100 - placeOn(&plot->y, points[i].configuration->median));
    if (i + 1 == count || startsLine(points, i + 1)) fputs("\"/>\n", stream);
  }
}

static void putMarker(const Plot* plot, const Point* point, FILE* stream) {
  const Configuration* one = point->configuration;
  fprintf(stream, "<b class=\"point line-%d\" style=\"left:%.2f%%;bottom:%.2f%%\" data-figures=\"",
          styleOf(point), placeOn(&plot->x, one->error), placeOn(&plot->y, one->median));
  htmlText(point->solver, stream);
  fprintf(stream, ", tolerances times %g: %s, error %s tolerances\">%d</b>\n",
          one->tolerance_factor, SUNTIMER_SECONDS(one->median), RATIO(one->error), point->line);
}

static void putFigure(const Comparison* comparison, const Point* points, int count, FILE* stream) {
  Plot plot = {.title = "Median time", .x = emptyDecades(), .y = emptyDecades(), .tall = 1};
  plot.y.of_seconds = 1;
  plot.x.labels = MAX_TICKS;
  plot.y.labels = TIME_LABELS;
  for (int i = 0; i < count; i++) {
    coverDecade(&plot.x, points[i].configuration->error);
    coverDecade(&plot.y, points[i].configuration->median);
  }
  fputs("<h2>Work against precision</h2>\n<figure class=\"precision\"><div class=\"legend\">",
        stream);
  for (int i = 0; i < count; i++) {
    if (!startsLine(points, i)) continue;
    fprintf(stream, "<div><b class=\"point line-%d\">%d</b> ", styleOf(&points[i]), points[i].line);
    htmlWrapped("", points[i].solver, "</div>", stream);
  }
  fputs("</div>\n", stream);
  htmlPlotBegin(&plot, stream);
  putLines(&plot, points, count, stream);
  fputs("</svg>\n", stream);
  for (int i = 0; i < count; i++) putMarker(&plot, &points[i], stream);
  fputs("</div>\n", stream);
  htmlAxis(&plot.x, stream);
  fputs("error, divided by the program's own tolerances; lower left is better</p>\n", stream);
  if (count < comparison->configuration_count) {
    fprintf(stream,
            "<p class=\"note\">%d of %d configurations have no point: they did not finish, "
            "or their error is 0, infinite or unknown.</p>\n",
            comparison->configuration_count - count, comparison->configuration_count);
  }
  fputs("</figure>\n", stream);
}

void htmlWorkPrecision(const Comparison* comparison, FILE* stream) {
  Point* points = need(calloc((size_t)comparison->configuration_count, sizeof *points));
  const int count = findPoints(comparison, points);
  if (count > 1) putFigure(comparison, points, count, stream);
  for (int i = 0; i < count; i++) free(points[i].solver);
  free(points);
}
