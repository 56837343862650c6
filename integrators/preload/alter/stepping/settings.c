#include "settings.h"

#include <stdio.h>

#include "choice/apply.h"
#include "choice/name/butcher.h"
#include "outputs.h"
#include "preload/alter/tolerance_factor.h"
#include "reach.h"

static const char has_fixed_steps[] = "an integrator with a fixed step size";

const char* kindOfSolver(const Solver* solver) {
  const sunTimerFunctions* functions = solver->functions;
  return functions->family == SUNTIMER_ARKODE ? sunTimerKinds[functions->kind].name
                                              : solver->package;
}

/* With a fixed step size, no tolerance would bound the error of another method. */
static const char* unfitForStepControl(const Solver* solver) {
  const int since = sunTimerKinds[solver->functions->kind].adaptive_since;
  const int is_adaptive = since && since <= solver->functions->release;
  return is_adaptive && !solver->has_fixed_step ? NULL : has_fixed_steps;
}

static const char* unfitForPredictor(const Solver* solver) {
  if (isExplicit(solver)) return "an explicit integrator";
  if (!solver->given_mass.varies || !sunTimerSpecPredictsAtOtherTimes(&namedOf(solver)->asked))
    return NULL;
  return "a mass matrix that varies in time, for which 2 is safe";
}

static const char* unfitForSetUp(const Solver* solver, sunTimerSettingId setting, double value) {
  const sunTimerFunctions* functions = solver->functions;
  const int has_matrix_or_krylov = usesLinearSolver(solver) && solver->parts & PART_LINEAR;
  switch (setting) {
  case SUNTIMER_SETTING_maxord:
  case SUNTIMER_SETTING_order:
    if (functions->kind == SUNTIMER_KIND_LSRKSTEP) return kindOfSolver(solver);
    return unfitForStepControl(solver);
  case SUNTIMER_SETTING_min_step:
  case SUNTIMER_SETTING_max_step:
  case SUNTIMER_SETTING_init_step: return unfitForStepControl(solver);
  case SUNTIMER_SETTING_nonlin_conv_coef:
  case SUNTIMER_SETTING_max_nonlin_iters:
    return isExplicit(solver) ? "an explicit integrator" : NULL;
  case SUNTIMER_SETTING_predictor_method: return unfitForPredictor(solver);
  case SUNTIMER_SETTING_lsetup_frequency:
    return usesLinearSolver(solver) ? NULL : "an integrator that has no linear solver";
  case SUNTIMER_SETTING_jac_eval_frequency:
    return has_matrix_or_krylov ? NULL : "an integrator that has no Jacobian";
  case SUNTIMER_SETTING_eps_lin:
    return has_matrix_or_krylov && !solver->is_direct ? NULL
                                                      : "an integrator that has no Krylov solver";
  case SUNTIMER_SETTING_suppress_alg:
    return value == 0 || solver->has_id_vector ? NULL : "a program that does not call IDASetId";
  case SUNTIMER_SETTING_sens_err_con:
    return solver->parts & PART_SENSITIVITIES ? NULL : "an integrator without sensitivities";
  default: return NULL;
  }
}

static const char* unfitForSetting(const Solver* solver, sunTimerSettingId setting, double value) {
  const sunTimerFunctions* functions = solver->functions;
  if (!sunTimerSetterOf(&sunTimerSolverSettings[setting], functions->family))
    return solver->package;
  const char* unfit = unfitForSetUp(solver, setting, value);
  if (unfit || functions->setters[setting]) return unfit;
  return "this integrator in this release of SUNDIALS";
}

/* The halves of the named table's row that the integrator needs. */
static sunTimerButcherRow tablesFor(const Solver* solver, int table) {
  sunTimerButcherRow row = *sunTimerButcherRowOf(table);
  if (isExplicit(solver)) row.implicit_name = NULL;
  if (solver->terms == TERM_IMPLICIT) row.explicit_name = NULL;
  return row;
}

static const char* unfitForTable(const Solver* solver, int table) {
  const sunTimerKind kind = solver->functions->kind;
  if (kind != SUNTIMER_KIND_ARKSTEP && kind != SUNTIMER_KIND_ERKSTEP) return kindOfSolver(solver);
  if (solver->has_fixed_step) return has_fixed_steps;
  const sunTimerButcherRow row = tablesFor(solver, table);
  const char* name = sunTimerButcherName(table);
  if (isExplicit(solver))
    return name == row.explicit_name ? NULL : "an explicit integrator, since the table is implicit";
  if (solver->terms == TERM_IMPLICIT)
    return name == row.implicit_name ? NULL : "an implicit integrator, since the table is explicit";
  return row.explicit_name && row.implicit_name ? NULL
                                                : "an ImEx problem, since the table is of no pair";
}

static int applyTable(const Solver* solver, int table, char* why) {
  const sunTimerFunctions* functions = solver->functions;
  const sunTimerButcherRow row = tablesFor(solver, table);
  int flag = SUNDIALS_ILL_INPUT;
  if (functions->kind == SUNTIMER_KIND_ERKSTEP && functions->SetTableName) {
    flag = functions->SetTableName(solver->mem, row.explicit_name);
  } else if (functions->SetTableNames) {
    flag = functions->SetTableNames(solver->mem,
                                    row.implicit_name ? row.implicit_name : "ARKODE_DIRK_NONE",
                                    row.explicit_name ? row.explicit_name : "ARKODE_ERK_NONE");
  }
  if (!flag) return 0;
  snprintf(why, CHOICE_MESSAGE_SIZE, "SUNDIALS %s has no such table by name",
           solver->library->build.version);
  return -1;
}

int applySettings(Solver* solver, int has_restarted, char why[CHOICE_MESSAGE_SIZE]) {
  Named* named = namedOf(solver);
  if (named->has_named_tables && solver->has_fixed_step) {
    snprintf(why, CHOICE_MESSAGE_SIZE,
             "the program goes on with a fixed step size, so nothing would control the error of "
             "another table or order");
    return -1;
  }
  sunTimerSpec fitting =
      solver->is_backward ? sunTimerBackwardSettings(&named->asked) : named->asked;
  for (int i = 0; i < SUNTIMER_SETTING_COUNT; i++) {
    double* value = &fitting.settings[i];
    if (*value == CHOICE_UNSET) continue;
    if (!noteReach(solver, i, unfitForSetting(solver, (sunTimerSettingId)i, *value)))
      *value = CHOICE_UNSET;
  }
  if (liftsStepLimit()) fitting.settings[SUNTIMER_SETTING_max_num_steps] = CHOICE_UNSET;

  /* ARKODE builds its method's tables only once. */
  const int is_arkode = solver->functions->family == SUNTIMER_ARKODE;
  const int starts = is_arkode ? !solver->has_begun : has_restarted;
  const int sets_table = starts && fitting.table != CHOICE_UNSET &&
                         noteReach(solver, NAMED_TABLE, unfitForTable(solver, fitting.table));
  if (sets_table && applyTable(solver, fitting.table, why)) return -1;
  if (starts && is_arkode) {
    named->has_named_tables = sets_table || sunTimerSpecNamesOrder(&fitting);
    if (limitInterpolation(solver)) {
      snprintf(why, CHOICE_MESSAGE_SIZE, "the integrator does not take a lower interpolation");
      return -1;
    }
  }
  return sunTimerSettingsApply(&fitting, solver->functions, solver->mem, starts, why);
}

Adapted unlessNamed(Solver* solver, Call* call) {
  const Named* named = namedOf(solver);
  const unsigned long long rivals = call->binding->wrapper->rivals;
  if (!named || !solver->has_begun || solver->is_refused) return CALL_MADE;
  if (named->has_named_tables && rivals & 1ULL << SUNTIMER_SETTING_order) return CALL_LEFT_OUT;
  for (int i = 0; i < SUNTIMER_SETTING_COUNT; i++) {
    const double value = named->asked.settings[i];
    if (rivals & 1ULL << i && value != CHOICE_UNSET &&
        !unfitForSetting(solver, (sunTimerSettingId)i, value)) {
      return CALL_LEFT_OUT;
    }
  }
  return CALL_MADE;
}
