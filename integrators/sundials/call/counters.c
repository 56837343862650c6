#include "counters.h"

#include <string.h>

typedef enum {
  FORM_PLAIN,
  FORM_BOTH_OF_TWO, /* it fills two counts */
  FORM_SECOND_OF_TWO,
  FORM_ALL_PARTITIONS, /* it takes the index of a part of the right-hand side */
  FORM_SECOND_PARTITION,
  FORM_ROOT_CALLS
} Form;

typedef struct sunTimerCounterRow {
  const char* name;
  const char* getter; /* a leading '*' stands for the solver's prefix */
  unsigned parts;     /* that the solver must have */
  unsigned kinds;     /* a bit for each sunTimerKind; 0 for any that has the getter */
  int since, before;  /* releases; 0 for no bound */
  Form form;
  sunTimerRejected cause;
  int of_state; /* it counts the error tests that the state has failed */
} CounterRow;

#define ONLY(kind) (1U << SUNTIMER_KIND_##kind)
#define INTEGRATORS (ONLY(CVODE) | ONLY(IDA))
#define IMPLICIT (ONLY(ARKSTEP) | ONLY(MRISTEP))
#define STEPPERS (~(INTEGRATORS | ONLY(KINSOL)))
#define WITH_NEWTON (INTEGRATORS | IMPLICIT)
#define WITH_FUNCTION (STEPPERS & ~(ONLY(SPLITTINGSTEP) | ONLY(FORCINGSTEP)))
#define ROW(counter, ...)                                                                          \
  { .name = #counter, .getter = __VA_ARGS__ }
#define REJECTS(why) .cause = REJECTED_BY_##why

/* Rows of one counter stand together. "steps" comes first. */
/* clang-format off */
static const CounterRow rows[] = {
  ROW(steps, "*GetNumSteps"),
  ROW(step_attempts, "*GetNumStepAttempts"),
  ROW(rhs_evals, "CVodeGetNumRhsEvals", .kinds = ONLY(CVODE)),
  ROW(rhs_evals, "IDAGetNumResEvals", .kinds = ONLY(IDA)),
  ROW(rhs_evals, "KINGetNumFuncEvals", .kinds = ONLY(KINSOL)),
  ROW(rhs_evals, "ARKStepGetNumRhsEvals", .kinds = ONLY(ARKSTEP), .before = 702, .form = FORM_BOTH_OF_TWO),
  ROW(rhs_evals, "MRIStepGetNumRhsEvals", .kinds = ONLY(MRISTEP), .before = 702, .form = FORM_BOTH_OF_TWO),
  ROW(rhs_evals, "SPRKStepGetNumRhsEvals", .kinds = ONLY(SPRKSTEP), .before = 702, .form = FORM_BOTH_OF_TWO),
  ROW(rhs_evals, "ERKStepGetNumRhsEvals", .kinds = ONLY(ERKSTEP), .before = 702),
  ROW(rhs_evals, "ARKodeGetNumRhsEvals", .kinds = WITH_FUNCTION, .since = 702, .form = FORM_ALL_PARTITIONS),
  ROW(implicit_rhs_evals, "ARKStepGetNumRhsEvals", .kinds = ONLY(ARKSTEP), .before = 702, .form = FORM_SECOND_OF_TWO),
  ROW(implicit_rhs_evals, "MRIStepGetNumRhsEvals", .kinds = ONLY(MRISTEP), .before = 702, .form = FORM_SECOND_OF_TWO),
  ROW(implicit_rhs_evals, "ARKodeGetNumRhsEvals", .kinds = IMPLICIT, .since = 702, .form = FORM_SECOND_PARTITION),
  ROW(linear_setups, "*GetNumLinSolvSetups", .kinds = WITH_NEWTON),
  ROW(jacobian_evals, "*GetNumJacEvals", .parts = PART_LINEAR),
  ROW(linear_rhs_evals, "*GetNumLinRhsEvals", .parts = PART_LINEAR),
  ROW(linear_rhs_evals, "*GetNumLinResEvals", .parts = PART_LINEAR),
  ROW(linear_rhs_evals, "*GetNumLinFuncEvals", .parts = PART_LINEAR),
  ROW(linear_rhs_evals, "CVDiagGetNumRhsEvals", .parts = PART_DIAGONAL),
  ROW(linear_rhs_evals, "LSRKStepGetNumDomEigEstRhsEvals", .parts = PART_EIGENVALUE_ESTIMATOR),
  ROW(jtimes_setups, "*GetNumJTSetupEvals", .parts = PART_ITERATIVE),
  ROW(jtimes_evals, "*GetNumJtimesEvals", .parts = PART_ITERATIVE),
  ROW(linear_iterations, "*GetNumLinIters", .parts = PART_ITERATIVE),
  ROW(linear_convergence_failures, "*GetNumLinConvFails", .parts = PART_LINEAR),
  ROW(preconditioner_evals, "*GetNumPrecEvals", .parts = PART_ITERATIVE),
  ROW(preconditioner_solves, "*GetNumPrecSolves", .parts = PART_ITERATIVE),
  ROW(preconditioner_rhs_evals, "CVBandPrecGetNumRhsEvals", .parts = PART_BAND_PRECONDITIONER, .kinds = ONLY(CVODE)),
  ROW(preconditioner_rhs_evals, "ARKBandPrecGetNumRhsEvals", .parts = PART_BAND_PRECONDITIONER, .kinds = STEPPERS),
  ROW(preconditioner_rhs_evals, "CVBBDPrecGetNumGfnEvals", .parts = PART_BBD_PRECONDITIONER, .kinds = ONLY(CVODE)),
  ROW(preconditioner_rhs_evals, "IDABBDPrecGetNumGfnEvals", .parts = PART_BBD_PRECONDITIONER, .kinds = ONLY(IDA)),
  ROW(preconditioner_rhs_evals, "KINBBDPrecGetNumGfnEvals", .parts = PART_BBD_PRECONDITIONER, .kinds = ONLY(KINSOL)),
  ROW(preconditioner_rhs_evals, "ARKBBDPrecGetNumGfnEvals", .parts = PART_BBD_PRECONDITIONER, .kinds = STEPPERS),
  ROW(nonlinear_iterations, "*GetNumNonlinSolvIters", .kinds = WITH_NEWTON | ONLY(KINSOL)),
  ROW(step_solve_failures, "*GetNumNonlinSolvConvFails", .kinds = WITH_NEWTON, .before = 602, REJECTS(CONVERGENCE)),
  ROW(step_solve_failures, "*GetNumStepSolveFails", .since = 602, REJECTS(CONVERGENCE)),
  ROW(nonlinear_convergence_failures, "*GetNumNonlinSolvConvFails", .kinds = WITH_NEWTON, .since = 602),
  ROW(error_test_failures, "*GetNumErrTestFails", REJECTS(ERROR_TEST), .of_state = 1),
  ROW(constraint_failures, "*GetNumConstrFails", REJECTS(CONSTRAINTS)),
  ROW(constraint_failures, "*GetNumConstraintFails", REJECTS(CONSTRAINTS)),
  ROW(root_evals, "*GetNumGEvals", .kinds = INTEGRATORS),
  ROW(root_evals, "*GetNumGEvals", .kinds = STEPPERS, .form = FORM_ROOT_CALLS),
  ROW(backtracks, "KINGetNumBacktrackOps", .kinds = ONLY(KINSOL)),
  ROW(beta_condition_failures, "KINGetNumBetaCondFails", .kinds = ONLY(KINSOL)),
  ROW(projections, "*GetNumProjEvals", .parts = PART_PROJECTION),
  ROW(projection_failures, "*GetNumProjFails", .parts = PART_PROJECTION, REJECTS(OTHER)),
  ROW(relaxation_failures, "*GetNumRelaxFails", .parts = PART_RELAXATION, REJECTS(OTHER)),
  ROW(mass_setups, "*GetNumMassSetups", .parts = PART_MASS),
  ROW(mass_solves, "*GetNumMassSolves", .parts = PART_MASS),
  ROW(mass_times, "*GetNumMassMult", .parts = PART_MASS),
  ROW(mass_iterations, "*GetNumMassIters", .parts = PART_MASS),
  ROW(mass_convergence_failures, "*GetNumMassConvFails", .parts = PART_MASS),
  ROW(mass_preconditioner_evals, "*GetNumMassPrecEvals", .parts = PART_MASS),
  ROW(mass_preconditioner_solves, "*GetNumMassPrecSolves", .parts = PART_MASS),
  ROW(quadrature_rhs_evals, "*GetQuadNumRhsEvals", .parts = PART_QUADRATURES),
  ROW(quadrature_error_test_failures, "*GetQuadNumErrTestFails", .parts = PART_QUADRATURES, REJECTS(ERROR_TEST)),
  ROW(sensitivity_rhs_evals, "*GetSensNumRhsEvals", .parts = PART_SENSITIVITIES),
  ROW(sensitivity_rhs_evals, "*GetSensNumResEvals", .parts = PART_SENSITIVITIES),
  ROW(sensitivity_dq_rhs_evals, "*GetNumRhsEvalsSens", .parts = PART_SENSITIVITIES),
  ROW(sensitivity_dq_rhs_evals, "*GetNumResEvalsSens", .parts = PART_SENSITIVITIES),
  ROW(sensitivity_linear_setups, "*GetSensNumLinSolvSetups", .parts = PART_SENSITIVITIES),
  ROW(sensitivity_nonlinear_iterations, "*GetSensNumNonlinSolvIters", .parts = PART_SENSITIVITIES),
  /* IDAS' getter gives the state's count. */
  ROW(sensitivity_step_solve_failures, "*GetNumStepSensSolveFails", .parts = PART_SENSITIVITIES, .kinds = ONLY(CVODE)),
  ROW(sensitivity_error_test_failures, "*GetSensNumErrTestFails", .parts = PART_SENSITIVITIES, REJECTS(ERROR_TEST)),
  ROW(quadrature_sensitivity_rhs_evals, "*GetQuadSensNumRhsEvals", .parts = PART_QUADRATURE_SENSITIVITIES),
  ROW(quadrature_sensitivity_error_test_failures, "*GetQuadSensNumErrTestFails", .parts = PART_QUADRATURE_SENSITIVITIES, REJECTS(ERROR_TEST)),
};
/* clang-format on */

typedef struct sunTimerGetter Getter;

static int applies(const CounterRow* row, const sunTimerFunctions* functions) {
  return (!row->kinds || row->kinds >> functions->kind & 1) && functions->release >= row->since &&
         (!row->before || functions->release < row->before);
}

static sunTimerCallback findGetter(const CounterRow* row, const sunTimerFunctions* functions,
                                   sunTimerFinder find, const void* library) {
  char name[SUNTIMER_MAX_FUNCTION_NAME];
  if (!applies(row, functions)) return NULL;
  if (*row->getter != '*') return find(library, row->getter);
  sunTimerMethodName(functions->kind, functions->release, row->getter + 1, name);
  return find(library, name);
}

void sunTimerCountersFind(sunTimerCounters* counters, const sunTimerFunctions* functions, int most,
                          sunTimerFinder find, const void* library) {
  for (const CounterRow* row = rows; row < rows + sizeof rows / sizeof *rows; row++) {
    const sunTimerCallback function = findGetter(row, functions, find, library);
    if (!function || counters->getter_count == SUNTIMER_MAX_GETTERS) continue;
    if (!counters->name_count ||
        strcmp(counters->names[counters->name_count - 1], row->name) != 0) {
      if (counters->name_count == most) return;
      counters->names[counters->name_count++] = row->name;
    }
    Getter* getter = &counters->getters[counters->getter_count++];
    if (row->cause) counters->of_rejections[counters->rejection_count++] = getter;
    *getter = (Getter){.function = function,
                       .row = row,
                       .parts = row->parts,
                       .is_plain = row->form == FORM_PLAIN,
                       .counter = counters->name_count - 1};
  }
}

__attribute__((noinline)) static long callSpecialGetter(const Getter* getter,
                                                        const sunTimerCounted* solver) {
  const Form form = getter->row->form;
  long first = 0, second = 0;
  if (form == FORM_ROOT_CALLS) return solver->root_calls;
  if (form == FORM_BOTH_OF_TWO || form == FORM_SECOND_OF_TWO) {
    ((int (*)(void*, long*, long*))getter->function)(solver->mem, &first, &second);
  } else {
    const int partition = form == FORM_ALL_PARTITIONS ? -1 : 1;
    ((int (*)(void*, int, long*))getter->function)(solver->mem, partition, &first);
  }
  return form == FORM_SECOND_OF_TWO ? second : first + second;
}

static inline long callGetter(const Getter* getter, const sunTimerCounted* solver) {
  if (__builtin_expect(!getter->is_plain, 0)) return callSpecialGetter(getter, solver);
  long value = 0;
  ((int (*)(void*, long*))getter->function)(solver->mem, &value);
  return value;
}

unsigned long sunTimerCountersRead(const sunTimerCounters* counters, const sunTimerCounted* solver,
                                   long* values) {
  const Getter* end = counters->getters + counters->getter_count;
  const unsigned absent = ~solver->parts;
  unsigned long total = 0;
  memset(values, 0, (size_t)counters->name_count * sizeof *values);
  for (const Getter* getter = counters->getters; getter < end; getter++) {
    if (getter->parts & absent) continue;
    const long value = callGetter(getter, solver);
    values[getter->counter] += value;
    total += (unsigned long)value;
  }
  return total;
}

unsigned long sunTimerCountersTotal(const sunTimerCounters* counters,
                                    const sunTimerCounted* solver) {
  const Getter* end = counters->getters + counters->getter_count;
  const unsigned absent = ~solver->parts;
  unsigned long total = 0;
  for (const Getter* getter = counters->getters; getter < end; getter++) {
    if (!(getter->parts & absent)) total += (unsigned long)callGetter(getter, solver);
  }
  return total;
}

void sunTimerRejectionsRead(const sunTimerCounters* counters, const sunTimerCounted* solver,
                            sunTimerRejections* rejections) {
  *rejections = (sunTimerRejections){.by_state_error = 0};
  for (int i = 0; i < counters->rejection_count; i++) {
    const Getter* getter = counters->of_rejections[i];
    if (getter->parts & ~solver->parts) continue;
    const long value = callGetter(getter, solver);
    rejections->by_cause[getter->row->cause] += value;
    if (getter->row->of_state) rejections->by_state_error = value;
  }
}
