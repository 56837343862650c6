/* Draws the bar between runs only, so that it takes no time from them. */
#include "progress.h"

#include <math.h>
#include <unistd.h>

#include "write/write.h"

enum { BAR_WIDTH = 20 };

/* Line wrapping is off while the bar is drawn, so that a long name cannot leave lines behind. */
#define CLEAR_LINE "\r\033[K"
#define WRAP_OFF "\033[?7l"
#define WRAP_ON "\033[?7h"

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

static void putRunning(const char* running) {
  fputs("running ", stderr);
  sunTimerPutPlain(running, stderr);
  fputs(WRAP_ON, stderr);
}

void showProgress(int done, int total, double seconds_left, const char* running) {
  if (!isatty(STDERR_FILENO)) return;
  putBar((double)done / total);
  fprintf(stderr, "%d/%d, ", done, total);
  if (!isnan(seconds_left)) putTimeLeft(seconds_left);
  putRunning(running);
}

void showBudget(double spent, double budget, const char* running) {
  if (!isatty(STDERR_FILENO)) return;
  putBar(budget > 0 ? spent / budget : 0);
  if (budget > 0) {
    fputs("at most ", stderr);
    putTimeLeft(budget - spent);
  }
  putRunning(running);
}

void clearProgress(void) {
  if (isatty(STDERR_FILENO)) fputs(CLEAR_LINE, stderr);
}
