#include "tolerance_factor.h"

#include <locale.h>
#include <math.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "choice/publish.h"
#include "preload/process/notes.h"
#include "solution/format.h"

static const char* factor_text;
static double variable_factor;

/* The program may have chosen a locale with a decimal comma. */
static void readFactor(void) {
  const char* text = getenv(TOLERANCE_FACTOR_VARIABLE);
  if (!text || !text[strspn(text, " \t\r\n")]) return;
  const locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
  char* end = NULL;
  const double value = plain ? strtod_l(text, &end, plain) : 0;
  if (plain) freelocale(plain);
  if (end && isfinite(value) && value > 0 && !end[strspn(end, " \t\r\n")]) {
    variable_factor = value;
    factor_text = strdup(text);
  } else {
    preloadNote(NOTE_REFUSED, TOLERANCE_FACTOR_VARIABLE " takes a positive number, not '%s'", text);
  }
}

double toleranceFactor(void) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, readFactor);
  return variable_factor;
}

const char* toleranceFactorText(void) { return factor_text; }

int mayChangeSteps(void) { return toleranceFactor() > 0 || sunTimerIsSolverAsked(); }

int liftsStepLimit(void) { return toleranceFactor() > 0 && toleranceFactor() < 1; }
