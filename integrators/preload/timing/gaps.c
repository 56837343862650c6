#include "gaps.h"

#include <stddef.h>

#include "notes/notes.h"
#include "preload/process/notes.h"
#include "probe.h"

enum {
  MAX_NAMES = 8,
  OF_HIDDEN_CALLS = GAP_GENERIC_CALLS | GAP_ADJOINT_SOLVERS | GAP_INNER_SOLVERS | GAP_DENSE_OUTPUT
};

static const struct {
  Gap gap;
  const char* names[MAX_NAMES + 1];
} table[] = {{GAP_ALL_INSIDE,
              {"all inside the entry points", "counters", "timeline", "restarts", "rejected",
               "limiting_components"}},
             {GAP_GENERIC_CALLS,
              {"NONLINEAR_SOLVE", "LS_SETUP", "LS_SOLVE", "JACOBIAN_FACTORIZATION",
               "FEVAL_JACOBIAN_GENERATION", "FEVAL_LS_SOLVE", "SUNDIALS' own Jacobian and J*v",
               "SUNDIALS' own preconditioners"}},
             {GAP_REJECTIONS, {"rejected"}},
             {GAP_LIMITING_COMPONENTS, {"limiting_components"}},
             {GAP_ORDER, {"the method's order"}},
             {GAP_KLU_PHASES, {"KLU_ANALYZE", "KLU_FACTOR", "KLU_REFACTOR"}},
             {GAP_SENSITIVITY_RHS, {"SENSITIVITY_RHS"}},
             {GAP_QUADRATURE_SENSITIVITY_RHS, {"QUADRATURE_SENSITIVITY_RHS"}},
             {GAP_FEVAL_SENSITIVITY, {"FEVAL_SENSITIVITY"}},
             {GAP_ADJOINT_REPLAY, {"ADJOINT_REPLAY"}},
             {GAP_ADJOINT_SOLVERS,
              {"ADJOINT_BACKWARD", "the steps and counters of adjoint runs",
               "the callbacks of backward problems"}},
             {GAP_INNER_SOLVERS, {"INNER_STEPPER", "the steps and counters of inner solvers"}},
             {GAP_DENSE_OUTPUT, {"ARKODE's own calls of its dense output"}},
             {GAP_INITIAL_CONDITIONS, {"INITIAL_CONDITIONS"}},
             {GAP_MASS_SETUP, {"MASS_SETUP"}},
             {GAP_CALLBACKS, {"some callbacks of a program that has thousands"}}};

static unsigned noted; /* shared */

void noteGaps(unsigned gaps) {
  gaps &= ~__atomic_load_n(&noted, __ATOMIC_RELAXED);
  if (gaps & OF_HIDDEN_CALLS) {
    preloadNote(
        NOTE_REMARK,
        "calls inside this SUNDIALS bypass the loader, as after linking with "
        "-Bsymbolic-functions, so the report lacks what it lists as not seen. Link SUNDIALS "
        "without that flag, or use an instrumented build: --probes patched says how");
  }
  for (size_t i = 0; gaps && i < sizeof table / sizeof *table; i++) {
    if (gaps & table[i].gap && sunTimerNotePackage(&(sunTimerPackage){.missing = table[i].names}))
      __atomic_fetch_or(&noted, table[i].gap, __ATOMIC_RELAXED);
  }
}
