#include "hooks.h"

#include <pthread.h>

#include "adjoint/interpolation.h"
#include "adjoint/replay.h"
#include "change.h"
#include "choice/publish.h"
#include "jacobian_check/check.h"
#include "kernels/kernels.h"
#include "preload/process/roll_call.h"
#include "solution/format.h"
#include "solution/solution.h"
#include "stepping/method.h"
#include "tolerance.h"
#include "tolerance_factor.h"

static const Hooks* const rows[MAX_HOOKS] = {[HOOK_TOLERANCE] = &toleranceHooks,
                                             [HOOK_JACOBIAN_CHECK] = &jacobianCheckHooks,
                                             [HOOK_SOLUTION] = &solutionHooks,
                                             [HOOK_CHANGE] = &changeHooks,
                                             [HOOK_KERNELS] = &kernelHooks,
                                             [HOOK_NAMED] = &namedHooks,
                                             [HOOK_INTERPOLATION] = &interpolationHooks,
                                             [HOOK_REPLAY] = &replayHooks};

static Hooks active[MAX_HOOKS]; /* the others are zeroed */
static int active_count = -1;   /* shared */

static void callRoll(void) {
  static const char* const variables[] = {"SUNTIMER_SOLVER",         "SUNTIMER_SAVE_PATTERN",
                                          "SUNTIMER_CHECK_JACOBIAN", SOLUTION_FOLDER_VARIABLE,
                                          TOLERANCE_FACTOR_VARIABLE, NULL};
  requireAllRanks(variables);
}

void hooksRequireAllRanks(void) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, callRoll);
}

static void findActive(void) {
  hooksRequireAllRanks();
  int count = 0;
  for (int i = 0; i < MAX_HOOKS; i++) {
    if (!rows[i]->is_active()) continue;
    active[i] = *rows[i];
    count++;
  }
  __atomic_store_n(&active_count, count, __ATOMIC_RELEASE);
}

int hooksAreActive(void) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  if (__atomic_load_n(&active_count, __ATOMIC_ACQUIRE) < 0) pthread_once(&once, findActive);
  return active_count > 0;
}

void hooksFollowNames(void) {
  hooksAreActive();
  for (int i = 0; i < MAX_HOOKS; i++) {
    const int serves_names =
        rows[i]->is_active == sunTimerIsSolverAsked || rows[i]->is_active == mayChangeSteps;
    if (active[i].is_active || !serves_names) continue;
    active[i] = *rows[i];
    __atomic_add_fetch(&active_count, 1, __ATOMIC_RELEASE);
  }
}

void hooksBeforeStart(const Library* library, const char* used_name, void* state) {
  for (int i = 0; i < MAX_HOOKS; i++) {
    if (active[i].before_start) active[i].before_start(library, used_name, state);
  }
}

void hooksAfterStart(Solver* solver) {
  for (int i = 0; i < MAX_HOOKS; i++) {
    if (active[i].after_start) active[i].after_start(solver, &solver->hook_data[i]);
  }
}

void hooksBeforeEntry(Solver* solver, const EntryCall* call) {
  for (int i = 0; i < MAX_HOOKS; i++) {
    if (active[i].before_entry) active[i].before_entry(solver, call, &solver->hook_data[i]);
  }
}

void hooksAfterEntry(Solver* solver, const EntryCall* call) {
  for (int i = 0; i < MAX_HOOKS; i++) {
    if (active[i].after_entry) active[i].after_entry(solver, call, &solver->hook_data[i]);
  }
}

void hooksAfterFree(void* const data[MAX_HOOKS]) {
  for (int i = 0; i < MAX_HOOKS; i++) {
    if (active[i].after_free && data[i]) active[i].after_free(data[i]);
  }
}
