/* The only file of the choice that knows the timer. */
#include "publish.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include <sundials/sundials_timer.h>

#include "host.h"
#include "possible.h"
#include "probe.h"
#include "profile/builtin.h"
#include "profile/jacobian.h"
#include "sparse/market.h"

static const char* setting(const char* variable) {
  const char* value = getenv(variable);
  return value && value[strspn(value, " \t\r\n")] ? value : NULL;
}

const char* sunTimerSolverVariable(void) { return setting("SUNTIMER_SOLVER"); }

int sunTimerIsSolverAsked(void) {
  return sunTimerSolverVariable() || setting("SUNTIMER_SAVE_PATTERN");
}

const char* sunTimerAskedSolver(const sunTimerOffer* offer) {
  const char* text = offer->used_name ? offer->used_name : sunTimerSolverVariable();
  if (text || !setting("SUNTIMER_SAVE_PATTERN")) return text;
  return offer->has_klu ? "klu:jacobian=dq" : "spgmr+ilut";
}

int sunTimerIsPatternSaved(void) { return setting("SUNTIMER_SAVE_PATTERN") != NULL; }

const char* sunTimerSaveObstacle(const sunTimerPlan* plan) {
  if (!setting("SUNTIMER_SAVE_PATTERN")) return NULL;
  if (plan->offer.has_blocks) return "no rank has the whole pattern, so it cannot be saved";
  if (plan->has_pattern) return NULL;
  return "it detects no pattern that could be saved, as klu:jacobian=dq and +ilut do";
}

/* These are probes and not a program's timers, so that they end with an entry point that the
 * function leaves by an exception. */
static void toggle(int builtin, int begins) {
#ifdef SUNDIALS_USE_INSTRUMENTATION
  if (begins) {
    SUNTimer_ProbeOpen(NULL, builtin);
  } else {
    SUNTimer_ProbeClose(NULL, builtin, 0);
  }
#else
  (void)builtin, (void)begins;
#endif
}

void sunTimerPublishEvaluation(int for_matrix, int begins) {
  toggle(for_matrix ? SUNTIMER_BUILTIN_FEVAL_JACOBIAN_GENERATION : SUNTIMER_BUILTIN_FEVAL_PRE_SETUP,
         begins);
}

void sunTimerPublishDetection(int begins) { toggle(SUNTIMER_BUILTIN_PATTERN_DETECTION, begins); }

static double blockWidth(const sunTimerPattern* figures, int block) {
  return sunTimerBlockStart(figures, block + 1) - sunTimerBlockStart(figures, block);
}

/* Shades by the logarithm of the entries, since even the fullest block is mostly empty. Blocks
 * differ in size, so each counts as if it were as large as the first. */
static void shade(const sunTimerSparse* pattern, sunTimerPattern* figures) {
  const long long n = pattern->column_count;
  const int size = n < SUNTIMER_MAX_GRID ? (int)n : SUNTIMER_MAX_GRID;
  double counts[SUNTIMER_MAX_GRID][SUNTIMER_MAX_GRID] = {{0}};
  for (long long j = 0; j < n; j++) {
    for (int k = pattern->start[j]; k < pattern->start[j + 1]; k++)
      counts[(long long)pattern->rows[k] * size / n][j * size / n]++;
  }
  figures->grid_size = size;
  double most = 0;
  for (int i = 0; i < size; i++) {
    for (int j = 0; j < size; j++) {
      const double first = blockWidth(figures, 0);
      counts[i][j] *= first * first / (blockWidth(figures, i) * blockWidth(figures, j));
      most = fmax(most, counts[i][j]);
    }
  }
  for (int i = 0; i < size; i++) {
    for (int j = 0; j < size; j++) {
      if (counts[i][j] == 0) continue;
      const double level = log1p(counts[i][j]) / log1p(most) * SUNTIMER_FULL_DENSITY;
      figures->density[i][j] = (unsigned char)fmax(1, floor(level + 0.5));
    }
  }
}

static void keepIfFull(sunTimerFullLines* full, int index, int nonzeros, double mean) {
  if (nonzeros <= 1.5 * mean) return;
  int at = full->count;
  if (at < SUNTIMER_MAX_FULL_LINES) {
    full->count++;
  } else if (full->lines[--at].nonzeros >= nonzeros) {
    return;
  }
  for (; at > 0 && full->lines[at - 1].nonzeros < nonzeros; at--)
    full->lines[at] = full->lines[at - 1];
  full->lines[at] = (sunTimerLine){.index = index, .nonzeros = nonzeros};
}

static void findFullLines(const sunTimerSparse* pattern, sunTimerPattern* figures) {
  const double mean = (double)figures->nonzeros / (double)figures->unknowns;
  int* in_row = sunTimerSparseArray((size_t)pattern->row_count, sizeof *in_row);
  if (!in_row) return;
  for (long long k = 0; k < figures->nonzeros; k++) in_row[pattern->rows[k]]++;
  for (int i = 0; i < pattern->row_count; i++) keepIfFull(&figures->full_rows, i, in_row[i], mean);
  for (int j = 0; j < pattern->column_count; j++)
    keepIfFull(&figures->full_columns, j, pattern->start[j + 1] - pattern->start[j], mean);
  free(in_row);
}

/* Whole or not at all, also where several threads or processes save the same file. */
static int save(const char* path, const sunTimerSparse* pattern) {
  char draft[FILENAME_MAX + 16];
  FILE* file = NULL;
  errno = EEXIST;
  for (int attempt = 0; attempt < 1000 && !file && errno == EEXIST; attempt++) {
    snprintf(draft, sizeof draft, "%s.%d", path, attempt);
    file = fopen(draft, "wx");
  }
  if (!file) return -1;
  sunTimerMarketWrite(file, pattern);
  const int is_written = !ferror(file);
  if (fclose(file) == 0 && is_written && rename(draft, path) == 0) return 0;
  const int cause = errno;
  remove(draft);
  errno = cause;
  return -1;
}

static sunTimerPattern figuresOf(const sunTimerSparse* pattern, int colours) {
  int upper = 0;
  int lower = 0;
  sunTimerSparseBandwidths(pattern, &upper, &lower);
  sunTimerPattern figures = {.unknowns = pattern->column_count,
                             .nonzeros = sunTimerSparseCount(pattern),
                             .lower_bandwidth = lower,
                             .upper_bandwidth = upper,
                             .colours = colours};
  shade(pattern, &figures);
  findFullLines(pattern, &figures);
  return figures;
}

void sunTimerPublishPattern(const sunTimerSparse* pattern, int colours,
                            sunTimerSharedPattern* shared) {
  if (!colours) return;
  sunTimerPattern figures;
  if (!sunTimerSharedRecall(shared, SHARED_FIGURES, &figures, sizeof figures)) {
    figures = figuresOf(pattern, colours);
    sunTimerSharedRemember(shared, SHARED_FIGURES, &figures, sizeof figures);
  }
  SUNTimer_ProbePattern(&figures);
}

void sunTimerSavePattern(const sunTimerSparse* pattern) {
  const char* path = setting("SUNTIMER_SAVE_PATTERN");
  if (path && save(path, pattern)) {
    char cause[CHOICE_LIST_SIZE];
    snprintf(cause, sizeof cause, "cannot save the pattern as %.800s: %s", path, strerror(errno));
    sunTimerHostRefuse(cause);
  }
}

void sunTimerPublishPreconditioner(sunTimerCallback solve, const char* name) {
  SUNTimer_ProbeName(solve, name);
}

void sunTimerPublishSolver(const char* name) { SUNTimer_SetLabel("solver", name); }

void sunTimerPublishChoices(const sunTimerOffer* offer) {
  static CHOICE_THREAD_LOCAL int published_key;
  const int key = sunTimerPossibleKey(offer);
  if (key == published_key) return;
  published_key = key;
  char list[CHOICE_LIST_SIZE];
  sunTimerPossibleLabel(offer, list);
  SUNTimer_SetLabel("choices", list);
}
