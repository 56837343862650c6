/* The report as rows of finished sentences and figures. The text and the HTML page only lay it out.
 *
 * When memory runs out, `failed` is set and what follows is dropped. */
#ifndef SUNTIMER_REPORT_H
#define SUNTIMER_REPORT_H

#include "../profile/figures.h"
#include "findings.h"

typedef enum {
  SUNTIMER_PART_RUN,
  SUNTIMER_PART_SOLVER,
  SUNTIMER_PART_TREE,
  SUNTIMER_PART_FUNCTIONS,
  SUNTIMER_PART_BALANCE,
  SUNTIMER_PART_WARNINGS,
  SUNTIMER_PART_FINDINGS
} sunTimerPart;

typedef enum {
  SUNTIMER_ROW_HEADING,  /* starts a section */
  SUNTIMER_ROW_SENTENCE, /* may be wrapped */
  SUNTIMER_ROW_FINDING,  /* a finding's title; its sentences follow, one level deeper */
  SUNTIMER_ROW_COMMAND,  /* for the user to copy */
  SUNTIMER_ROW_FIELD,    /* a key and its value */
  SUNTIMER_ROW_COLUMNS,  /* starts a table */
  SUNTIMER_ROW_CELLS,    /* a name, then figures */
  SUNTIMER_ROW_REST      /* like cells, for what its siblings leave of their parent */
} sunTimerRowKind;

enum { SUNTIMER_MAX_CELLS = 7 };

typedef struct {
  char* text;   /* valid UTF-8, which may hold control characters */
  double value; /* of a figure, unrounded; NaN for words */
} sunTimerCell;

typedef struct {
  sunTimerRowKind kind;
  sunTimerPart part;
  int solver; /* in a solver's section, its index */
  int path;   /* in the call tree, its index in the summary; for a rest, that of its parent */
  int depth;
  int cell_count;
  sunTimerCell cells[SUNTIMER_MAX_CELLS];
} sunTimerRow;

static inline int sunTimerRowIsInTable(const sunTimerRow* row) {
  return row->kind == SUNTIMER_ROW_CELLS || row->kind == SUNTIMER_ROW_REST;
}

typedef struct {
  const sunTimerProfile* profile;
  sunTimerSummary* summary;
  sunTimerBalance* ranks;
  sunTimerFindings findings;
  sunTimerRow* rows; /* a heading first */
  int row_count;
  sunTimerPart part; /* of the rows to come */
  int solver, path;
  double solver_ranks; /* that ran that solver; its counts and seconds are means over them */
  sunTimerFact* sorted;
  int failed;
} sunTimerReport;

/* The whole report, or NULL without memory. It points into the profile. */
sunTimerReport* sunTimerReportCreate(const sunTimerProfile* profile);
void sunTimerReportFree(sunTimerReport* report);

/* For the sections: start a row with its first cell, add a cell to it, or lengthen its last cell.
 */
void sunTimerReportRow(sunTimerReport* report, sunTimerRowKind kind, int depth, const char* format,
                       ...) SUNTIMER_PRINTF(4, 5);
void sunTimerReportCell(sunTimerReport* report, double value, const char* format, ...)
    SUNTIMER_PRINTF(3, 4);
void sunTimerReportMore(sunTimerReport* report, const char* format, ...) SUNTIMER_PRINTF(2, 3);

/* Starts a section. */
void sunTimerReportHeading(sunTimerReport* report, sunTimerPart part, const char* title);

/* Starts a table with these titles, which end with NULL. */
void sunTimerReportColumns(sunTimerReport* report, const char* const* titles);

/* Cells. A count of 0 is left blank, and a share is of the whole profile. */
void sunTimerReportCount(sunTimerReport* report, double count);
void sunTimerReportSeconds(sunTimerReport* report, double seconds);
void sunTimerReportShare(sunTimerReport* report, double seconds);

/* The same as sunTimerReportSeconds, marked with "~" if the run is sampled and `in_step` holds. */
void sunTimerReportEstimate(sunTimerReport* report, double seconds, int in_step);

/* sunTimerFactsSorted in the report's memory. The list lasts until the next call. */
sunTimerFacts sunTimerReportSorted(sunTimerReport* report, const sunTimerFacts* facts);

/* Lengthens the last cell by a solver's name, which is numbered if there are several. */
void sunTimerReportSolverName(sunTimerReport* report, int solver);

/* Whether a path's self time is in an integrator's own code, outside its linear solver. */
int sunTimerIsOwnWork(const sunTimerPath* path);

/* Adds the table of where the present solver's time went, and tells whether that has a counter. */
void sunTimerReportWork(sunTimerReport* report);
int sunTimerReportWorkShows(const sunTimerReport* report, const char* counter);

/* Adds a solver's section. */
void sunTimerReportSolver(sunTimerReport* report, int index);

/* Adds the section on the hottest functions, if stacks were sampled. */
void sunTimerReportFunctions(sunTimerReport* report);

/* Adds the sections on the check of the Jacobian, on failures and on findings. */
void sunTimerReportDiagnosis(sunTimerReport* report);

#endif
