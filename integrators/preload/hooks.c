#include "hooks.h"

#include <pthread.h>

#include "change.h"
#include "jacobian_check.h"
#include "solution.h"
#include "tolerance.h"

/* In the order in which they run. */
static const Hooks* const rows[MAX_HOOKS] = {&toleranceHooks, &jacobianCheckHooks, &solutionHooks,
                                             &changeHooks};

static const Hooks* active[MAX_HOOKS];
static int active_count = -1; /* shared */

static void findActive(void) {
  int count = 0;
  for (int i = 0; i < MAX_HOOKS && rows[i]; i++) {
    if (rows[i]->is_active()) active[count++] = rows[i];
  }
  __atomic_store_n(&active_count, count, __ATOMIC_RELEASE);
}

int hooksAreActive(void) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  if (__atomic_load_n(&active_count, __ATOMIC_ACQUIRE) < 0) pthread_once(&once, findActive);
  return active_count > 0;
}

void hooksAfterStart(Solver* solver, double t0, const void* y0) {
  for (int i = 0; i < active_count; i++) {
    if (active[i]->after_start) active[i]->after_start(solver, t0, y0, &solver->hook_data[i]);
  }
}

void hooksBeforeEntry(Solver* solver, const EntryCall* call) {
  for (int i = 0; i < active_count; i++) {
    if (active[i]->before_entry) active[i]->before_entry(solver, call, &solver->hook_data[i]);
  }
}

void hooksAfterEntry(Solver* solver, const EntryCall* call) {
  for (int i = 0; i < active_count; i++) {
    if (active[i]->after_entry) active[i]->after_entry(solver, call, &solver->hook_data[i]);
  }
}

void hooksAfterFree(void* const data[MAX_HOOKS]) {
  for (int i = 0; i < active_count; i++) {
    if (active[i]->after_free && data[i]) active[i]->after_free(data[i]);
  }
}
