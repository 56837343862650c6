#include "asked.h"

#include "choice/publish.h"
#include "driver.h"
#include "parsed_name.h"

/* A driver's library sees none of the program's later calls, which these must be held against. */
static int needsPreload(const sunTimerSpec* asked) {
  return sunTimerSpecNamesStepping(asked) || sunTimerSpecNamesOrder(asked) ||
         sunTimerSpecPredictsAtOtherTimes(asked);
}

int isLeftToDriver(const char* used_name, const sunTimerSpec* asked) {
  return programChooses() && (used_name || !asked || !needsPreload(asked));
}

int changeAsked(const char* used_name, sunTimerSpec* asked) {
  char why[CHOICE_MESSAGE_SIZE];
  const sunTimerOffer offer = {.used_name = used_name};
  return (used_name || sunTimerIsSolverAsked()) &&
         parseAsked(sunTimerAskedSolver(&offer), asked, why) == 0 &&
         !isLeftToDriver(used_name, asked);
}
