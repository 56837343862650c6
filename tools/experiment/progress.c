/* The bar is drawn between runs only, so that it takes no time from them. */
#include "progress.h"

#include <math.h>
#include <unistd.h>

#include "command.h"
#include "write/write.h"

enum { BAR_WIDTH = 20 };

/* Line wrapping is off while the bar is drawn, so that a long name cannot leave lines behind. */
#define CLEAR_LINE "\r\033[K"
#define WRAP_OFF "\033[?7l"
#define WRAP_ON "\033[?7h"

/* The parts of the budget for a run to end when asked, and for the verdict and the cleaning up. */
static const double grace_share = 0.025, longest_grace = 3;
static const double ending_share = 0.075, longest_ending = 2;

double graceSeconds(const Experiment* experiment) {
  return fmin(grace_share * experiment->budget, longest_grace);
}

double secondsLeft(const Experiment* experiment) {
  const double budget = experiment->budget;
  const double ending = graceSeconds(experiment) + fmin(ending_share * budget, longest_ending);
  return budget - ending - (secondsNow() - experiment->start);
}

static void putBar(double part) {
  const int filled = (int)(BAR_WIDTH * fmin(part, 1));
  fprintf(stderr, CLEAR_LINE WRAP_OFF "[%.*s%*s] ", filled, "####################",
          BAR_WIDTH - filled, "");
}

static void putTimeLeft(double seconds_left) {
  const long seconds = lround(ceil(fmax(seconds_left, 0)));
  if (seconds >= 3600) fprintf(stderr, "%ld h ", seconds / 3600);
  if (seconds >= 60) fprintf(stderr, "%ld min ", seconds / 60 % 60);
  fprintf(stderr, "%ld s left, ", seconds % 60);
}

/* A candidate that has not run yet is expected to take the mean time of all runs so far. */
static void putRuns(const Experiment* experiment) {
  int done = 0, left = 0, unknown = 0;
  double spent = 0, seconds_left = 0;
  for (int i = 0; i < experiment->candidate_count; i++) {
    const Candidate* candidate = &experiment->candidates[i];
    int runs_left =
        candidate->is_out ? 0 : experiment->warmups + experiment->repeats - candidate->runs;
    done += candidate->runs;
    left += runs_left;
    spent += candidate->seconds;
    if (candidate->runs) seconds_left += runs_left * candidate->seconds / candidate->runs;
    if (!candidate->runs) unknown += runs_left;
  }
  putBar((double)done / (done + left));
  fprintf(stderr, "%d/%d, ", done, done + left);
  if (done) putTimeLeft(seconds_left + unknown * spent / done);
}

static void putBudget(const Experiment* experiment) {
  const double budget = experiment->budget, left = secondsLeft(experiment);
  putBar(budget > 0 ? 1 - left / budget : 0);
  if (budget <= 0) return;
  fputs("at most ", stderr);
  putTimeLeft(left);
}

void showProgress(const Experiment* experiment, const char* running) {
  fflush(stdout);
  if (!isatty(STDERR_FILENO)) return;
  (experiment->repeats ? putRuns : putBudget)(experiment);
  fputs("running ", stderr);
  sunTimerPutPlain(running, stderr);
  fputs(WRAP_ON, stderr);
}

void clearProgress(void) {
  if (isatty(STDERR_FILENO)) fputs(CLEAR_LINE, stderr);
}
