/* The lines of --progress. */
#include "progress.h"

#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "command.h"
#include "live/monitor.h"
#include "profile/figures.h"
#include "write/findings.h"

/* Ranks are read one after the other, so one may seem ahead by this part of the way. */
static const double lead_of_ranks = 0.01;

static const double long_call_seconds = 0.5; /* a line names a call that has lasted so long */

/* The share of the way to the end that lies behind; NaN if a solve has been further before, since
 * the program then solves many times. */
static double shareDone(const RunState* state) {
  double low = state->t, high = state->t;
  for (int i = 0; i < state->profile->solver_count; i++) {
    const sunTimerTimeline* timeline = &state->profile->solvers[i].timeline;
    if (!timeline->count) continue;
    low = fmin(low, timeline->intervals[0].t_begin);
    high = fmax(high, timeline->intervals[timeline->count - 1].t_end);
  }
  const int is_forward = state->end > state->t;
  const double begin = is_forward ? low : high, furthest = is_forward ? high : low;
  const double way = state->end - begin;
  return (furthest - state->t) / way <= lead_of_ranks ? (state->t - begin) / way : NAN;
}

/* An end that has moved since the last line is only the next time of output. */
static void appendOutlook(char** line, const Progress* last, const RunState* state) {
  if (last->seconds == 0 || state->end != last->end) return;
  const double share = shareDone(state);
  if (isnan(share)) return;
  append(line, ", %.0f%% of the way to %g", floor(100 * share), state->end);
  const double pace = (state->t - last->t) / (state->seconds - last->seconds);
  const double seconds_left = (state->end - state->t) / pace;
  if (isfinite(seconds_left) && seconds_left > 0)
    append(line, ", %s left", SUNTIMER_DURATION(seconds_left));
}

static void appendFinding(char** line, const sunTimerProfile* profile) {
  sunTimerSummary* summary = need(sunTimerSummaryCreate(profile));
  sunTimerBalance* ranks = need(sunTimerBalanceOfRanks(profile, summary));
  sunTimerFindings findings;
  sunTimerFind(profile, summary, ranks, &findings);
  if (findings.count) append(line, ". %s", findings.items[0].title);
  sunTimerBalanceFree(ranks);
  sunTimerSummaryFree(summary);
}

static char* lineOf(const Progress* last, const RunState* state) {
  char* line = formatted("%.*f s: ", state->seconds < 100 ? 1 : 0, state->seconds);
  if (!state->profile) {
    append(&line, state->error ? "the program cannot be read" : "no solver has been seen yet");
    return line;
  }
  if (isnan(state->t)) {
    append(&line, "%s in solvers", SUNTIMER_SECONDS(state->solver_seconds));
  } else {
    append(&line, "t = %.7g", state->t);
  }
  if (state->steps) append(&line, ", %lld steps", state->steps);
  if (!isnan(state->h)) append(&line, ", h = %.2g", state->h);
  if (isatty(STDERR_FILENO)) appendOutlook(&line, last, state);
  const double standstill = sunTimerStopStandstill(&state->profile->stopped);
  if (standstill >= long_call_seconds)
    append(&line, ", in %s for %s", state->profile->stopped.within, SUNTIMER_SECONDS(standstill));
  appendFinding(&line, state->profile);
  return line;
}

void showProgressLine(Progress* progress, const RunState* state) {
  /* Under `stty tostop`, a line from the background would stop the program with the command. */
  sigset_t stop, mask;
  sigemptyset(&stop);
  sigaddset(&stop, SIGTTOU);
  sigprocmask(SIG_BLOCK, &stop, &mask);
  if (state->error && !progress->has_told_error) {
    tellWhyUnread(state);
    progress->has_told_error = 1;
  }
  char* line = lineOf(progress, state);
  complain("%s", line);
  free(line);
  sigprocmask(SIG_SETMASK, &mask, NULL);
  progress->seconds = state->seconds;
  progress->t = state->t;
  progress->end = state->end;
}
