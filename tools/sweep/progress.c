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

void showProgress(int done, int total, double seconds_left, const char* running) {
  if (!isatty(STDERR_FILENO)) return;
  int filled = BAR_WIDTH * done / total;
  fprintf(stderr, CLEAR_LINE WRAP_OFF "[%.*s%*s] %d/%d, ", filled, "####################",
          BAR_WIDTH - filled, "", done, total);
  if (!isnan(seconds_left)) {
    long seconds = lround(ceil(seconds_left));
    if (seconds >= 3600) fprintf(stderr, "%ld h ", seconds / 3600);
    if (seconds >= 60) fprintf(stderr, "%ld min ", seconds / 60 % 60);
    fprintf(stderr, "%ld s left, ", seconds % 60);
  }
  fputs("running ", stderr);
  sunTimerPutPlain(running, stderr);
  fputs(WRAP_ON, stderr);
}

void clearProgress(void) {
  if (isatty(STDERR_FILENO)) fputs(CLEAR_LINE, stderr);
}
