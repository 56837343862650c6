/* Scales, frames and axes. Shapes are SVG in percent of the plot, which stretches; labels are HTML,
 * which does not. */
#ifndef SUNTIMER_PLOT_H
#define SUNTIMER_PLOT_H

#include <stdio.h>

/* A scale from `low` at 0 to `high` at 100; a logarithmic one is of the distance from `origin`. */
typedef struct {
  double low, high, origin;
  int logarithmic;
  int of_seconds; /* its labels have a unit of time */
  int labels;     /* the most that it gets, up to MAX_TICKS; 0 for the usual number */
} Scale;

typedef struct {
  const char* title;
  Scale x, y;
  int tall;
} Plot;

/* Where a value lies on the scale, in percent. */
double placeOn(const Scale* scale, double value);

enum { MAX_TICKS = 16 };

/* Finds round values on the scale for its labels, and returns their number. */
int findTicks(const Scale* scale, double ticks[MAX_TICKS]);

/* A logarithmic scale with nothing on it, and one stretched to the decades around a value. */
Scale emptyDecades(void);
void coverDecade(Scale* scale, double value);

/* Prints the title, the vertical labels and the grid, and leaves the SVG open for shapes. */
void htmlPlotBegin(const Plot* plot, FILE* stream);

/* The labels below one or more plots, and the start of a paragraph that names the axis. */
void htmlAxis(const Scale* scale, FILE* stream);

#endif
