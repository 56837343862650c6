#include "refusal.h"

#include "choice/host.h"
#include "choice/possible.h"
#include "linear/offer.h"
#include "preload/process/notes.h"

/* A callback that calls this fails by itself. */
void sunTimerHostRefuse(const char* cause) { preloadNote(NOTE_REFUSED, "%s", cause); }

void refuse(Solver* solver, const char* cause) {
  if (!solver->is_refused) sunTimerHostRefuse(cause);
  solver->is_refused = 1;
}

void refuseChoice(Solver* solver, const sunTimerSpec* asked, const char* why) {
  char text[CHOICE_REFUSAL_SIZE];
  if (!*why) solver->is_refused = 1;
  const sunTimerOffer offer = offerOf(solver);
  sunTimerRefusal(&offer, CHOICE_ALL, asked, why, text);
  refuse(solver, text);
}

int refusalFlag(const Solver* solver) {
  return solver->functions->family == SUNTIMER_KINSOL ? SUNDIALS_KIN_ILL_INPUT : SUNDIALS_ILL_INPUT;
}
