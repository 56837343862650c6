/* The least that a solver library is to the module. With OTHER_BUILD, it expects other layouts. */
#include "abi.h"

#ifdef OTHER_BUILD
#undef SUNTIMER_VERSIONED
#define SUNTIMER_VERSIONED(name) name##_v0
#endif

#include "probe.h"

static const sunTimerPackage package = {.name = "TOY"};
static struct { SUNTIMER_MEMBER } solver;

int solve(void) {
  SUNTIMER_ENTER("Solve", &solver, &package, OUTER);
  return SUNTIMER_LEAVE(SUNTIMER_CALL(&solver, FEVAL, 7));
}
