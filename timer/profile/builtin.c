/* Names and descriptions of the built-in timers and of the causes of rejection. */
#include "builtin.h"

#include <string.h>

#define TERM(name, description) {#name, description},
const sunTimerTerm sunTimerBuiltins[SUNTIMER_BUILTIN_COUNT] = {SUNTIMER_BUILTINS(TERM)};

const sunTimerTerm sunTimerCauses[SUNTIMER_CAUSE_COUNT] = {
    {"error_test", "error test"},          {"nonlinear_convergence", "nonlinear convergence"},
    {"constraints", "constraints"},        {"callback", "recoverable callback failure"},
    {"other", "projection or relaxation"},
};

int sunTimerBuiltinFind(const char* name) {
  for (int i = 0; i < SUNTIMER_BUILTIN_COUNT; i++) {
    if (strcmp(name, sunTimerBuiltins[i].name) == 0) return i;
  }
  return -1;
}
