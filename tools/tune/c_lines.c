/* Spells a winner as calls of SUNDIALS, and of the choice library where it has another linear
 * solver. */
#include "c_lines.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "choice/name/butcher.h"
#include "choice/name/spec.h"
#include "command.h"
#include "experiment/names.h"

typedef struct {
  const char *attach_suffix, *offer_suffix; /* of the choice library's functions */
  const char *mem, *function;
} Words;

static const Words families[] = {[SUNTIMER_CVODE] = {"CVode", "", "cvode_mem", "rhs"},
                                 [SUNTIMER_IDA] = {"IDA", "IDA", "ida_mem", "residual"},
                                 [SUNTIMER_ARKODE] = {"ARKode", "", "arkode_mem", "implicit_rhs"},
                                 [SUNTIMER_KINSOL] = {"KINSOL", "KIN", "kinsol_mem", "function"}};

typedef struct {
  const Problem* problem;
  const Behaviour* run; /* the winner's */
  const Words* words;
  const char *prefix, *mem;
  const char* winner;
  sunTimerSpec spec; /* the winner's, with its linear solver named */
} Keeping;

static int is(const char* text, const char* word) { return strcmp(text, word) == 0; }

static int isKinsol(const Problem* problem) { return problem->names.family == SUNTIMER_KINSOL; }

static int hasLinearSolver(const Behaviour* run) { return !is(run->linear_solver, "none"); }

/* Of a valid name. */
static sunTimerSpec specOf(const char* name) {
  char why[CHOICE_MESSAGE_SIZE];
  sunTimerSpec spec;
  sunTimerSpecParse(name, &spec, why);
  return spec;
}

static void putIteration(const Keeping* k, const char* value) {
  if (is(value, "newton")) {
    printf("  /* Leave out %sSetNonlinearSolver: Newton's method is the default. */\n", k->prefix);
  } else {
    printf("  #include <sunnonlinsol/sunnonlinsol_fixedpoint.h>\n"
           "  %sSetNonlinearSolver(%s, SUNNonlinSol_FixedPoint(y, 0, context));\n",
           k->prefix, k->mem);
  }
}

static void putMethod(const Keeping* k, const char* value) {
  if (k->problem->names.family == SUNTIMER_CVODE) {
    printf("  cvode_mem = CVodeCreate(%s, context);\n", is(value, "bdf") ? "CV_BDF" : "CV_ADAMS");
  } else {
    printf("  arkode_mem = ARKStepCreate(%s, t0, y, context);%s\n",
           is(value, "implicit") ? "NULL, implicit_rhs" : "explicit_rhs, NULL",
           is(k->problem->own.method, "ARKStep ImEx") ? " /* with the sum of both parts */" : "");
  }
  const int both_iterate =
      !is(value, "explicit") && !is(k->problem->own.method, "ARKStep explicit");
  if (!both_iterate || hasLinearSolver(k->run) == hasLinearSolver(&k->problem->own)) return;
  putIteration(k, hasLinearSolver(k->run) ? "newton" : "fixedpoint");
}

static void putTable(const Keeping* k, const char* value) {
  if (is(k->run->method, "ERKStep")) {
    printf("  ERKStepSetTableNum(arkode_mem, %s);\n", value);
    return;
  }
  const sunTimerButcherRow* row = sunTimerButcherRowOf(k->spec.table);
  printf("  ARKStepSetTableNum(arkode_mem, %s, %s);\n",
         is(k->run->method, "ARKStep explicit") ? "ARKODE_DIRK_NONE" : row->implicit_name,
         is(k->run->method, "ARKStep implicit") ? "ARKODE_ERK_NONE" : row->explicit_name);
}

static void putOrder(const Keeping* k, const char* value) {
  const char* setter =
      sunTimerSetterOf(&sunTimerSolverSettings[SUNTIMER_SETTING_maxord], k->problem->names.family);
  if (setter) printf("  %s%s(%s, %s);\n", k->prefix, setter, k->mem, value);
}

static void putTolerance(const Keeping* k, const char* value) {
  printf("  %sSStolerances(%s, %s * rtol, %s * atol); /* and likewise any other tolerances */\n",
         k->prefix, k->mem, value, value);
}

static void putSensitivityTolerance(const Keeping* k, const char* value) {
  const double factor = strtod(value, NULL) * factorIn(k->winner, "tolerance");
  printf("  /* Under %sSensEEtolerances, each of these was atol / |pbar[i]|. */\n"
         "  for (int i = 0; i < parameter_count; i++) sensitivity_atols[i] *= %g;\n"
         "  %sSensSStolerances(%s, %g * rtol, sensitivity_atols);\n",
         k->prefix, factor, k->prefix, k->mem, factor);
}

static void putKernels(const Keeping* k, const char* value) {
  (void)k, (void)value;
  puts(
      "  /* For the kernels, build SUNDIALS with CMAKE_C_FLAGS=\"-O3 -march=native\", which gains\n"
      "     a part of it; or keep running under suntimer. */");
}

static void putJacobian(const Keeping* k, const char* value) {
  if (!is(value, "dq")) return;
  const char* product = isKinsol(k->problem) ? "SetJacTimesVecFn" : "SetJacTimes";
  printf("  /* Leave out %s%s, or mend what 'suntimer run --check-jacobian' shows. */\n", k->prefix,
         k->problem->own.is_krylov ? product : "SetJacFn");
}

static void putFirstSetup(const Keeping* k, const char* value) {
  printf("  KINSetNoInitSetup(%s, %s); /* after the first solve, not before */\n", k->mem, value);
}

static void putDimension(const Keeping* k, const char* value) {
  (void)k;
  printf("  /* Give the Krylov solver's constructor %s as its argument maxl. */\n", value);
}

typedef struct {
  const char* key;
  void (*put)(const Keeping* keeping, const char* value);
  int is_of_solver; /* with another linear solver, it is a part of that one's name */
} Spelling;

/* Options that lack a row in SUNDIALS' settings or that a driver may be refused, in the order of a
 * program's calls. */
static const Spelling spellings[] = {{"method", putMethod, 0},
                                     {"iteration", putIteration, 0},
                                     {"table", putTable, 0},
                                     {"order", putOrder, 0},
                                     {"maxord", putOrder, 0},
                                     {"tolerance", putTolerance, 0},
                                     {"sensitivity_tolerance", putSensitivityTolerance, 0},
                                     {"kernels", putKernels, 0},
                                     {"no_init_setup", putFirstSetup, 0},
                                     {"jacobian", putJacobian, 1},
                                     {"maxl", putDimension, 1}};

static void putSettings(const Keeping* k) {
  sunTimerSpec unspelled = k->spec;
  unspelled.settings[SUNTIMER_SETTING_no_init_setup] = CHOICE_UNSET;
  sunTimerSpecDropOrder(&unspelled);
  for (int i = 0; i < SUNTIMER_SETTING_COUNT; i++) {
    const char* setter = sunTimerSetterOf(&sunTimerSolverSettings[i], k->problem->names.family);
    if (!setter || unspelled.settings[i] == CHOICE_UNSET) continue;
    const int is_early = sunTimerSolverSettings[i].when == SUNTIMER_SET_BEFORE_INIT;
    printf("  %s%s(%s, %.10g);%s\n", k->prefix, setter, k->mem, unspelled.settings[i],
           is_early ? " /* before KINInit, and at most the number of unknowns */" : "");
  }
}

/* The choice library does this itself for a solver that it attaches. */
static void putRefactoring(const Keeping* k) {
  const int is_direct = hasLinearSolver(k->run) && !k->run->is_krylov;
  if (k->problem->names.family != SUNTIMER_ARKODE || !is_direct ||
      !sunTimerSpecChangesSteps(&k->spec))
    return;
  printf(
      "  %sSetDeltaGammaMax(%s, 1e-12); /* new factors for each step size, or errors may pass */\n",
      k->prefix, k->mem);
}

static void putStops(const Keeping* k) {
  const int is_explicit = is(k->run->method, "ERKStep") || is(k->run->method, "ARKStep explicit");
  if (k->problem->names.family != SUNTIMER_ARKODE ||
      !sunTimerSpecInterpolatesBadly(&k->spec, is_explicit))
    return;
  printf(
      "  %sSetStopTime(%s, tout); /* before each Evolve, which then returns ARK_TSTOP_RETURN */\n",
      k->prefix, k->mem);
}

/* What preload/alter/adjoint/interpolation.c does under the name. */
static void putInterpolation(const Keeping* k) {
  if (!k->problem->has_checkpoints) return;
  printf(
      "  /* Give %sAdjInit Hermite interpolation, since polynomials can be far off. With Adams'\n"
      "     method, or rtol below 1e-8, that needs %sSetMaxOrd(%s, 4). */\n",
      k->prefix, k->prefix, k->mem);
}

/* The matrix of the program's own direct solver, or NULL. */
static const char* matrixOf(const Problem* problem) {
  static const char* const ids[SUNTIMER_MATRIX_KINDS] = {
      [SUNTIMER_DENSE_MATRIX] = "SUNMATRIX_DENSE",
      [SUNTIMER_BAND_MATRIX] = "SUNMATRIX_BAND",
      [SUNTIMER_SPARSE_MATRIX] = "SUNMATRIX_SPARSE"};
  return ids[problem->names.matrix];
}

/* As in choice/plan.c, a Krylov mass solver stays if the preconditioner, or its lack, does. */
static int replacesMassSolver(const sunTimerSpec* spec, const Problem* problem) {
  if (!problem->has_mass || problem->has_mass_function) return problem->has_mass;
  const sunTimerPreconditionerKind kind = spec->preconditioner->kind;
  const int stays_without = kind == CHOICE_PRE_NONE && is(problem->own.preconditioner, "none");
  return spec->method->kind != CHOICE_KRYLOV || !(kind == CHOICE_PRE_USER || stays_without);
}

static void putMass(const Problem* problem) {
  printf(
      "  SUNTimerChoice_SetMass%s, time_dependent); /* in place of the mass solver's set-up */\n",
      problem->has_mass_function ? "Matrix(choice, M, mass"
                                 : "Times(choice, mass_setup, mass_times, mass_data");
}

/* The winner was measured with all that the program had set up. */
static void putOffers(const Words* words, const sunTimerSpec* spec, const Problem* problem) {
  const char* suffix = words->offer_suffix;
  printf("  SUNTimerChoice_SetFunction%s(choice, %s);\n", suffix, words->function);
  if (isKinsol(problem)) puts("  SUNTimerChoice_SetScaleKIN(choice, u_scale);");
  if (is(problem->own.method, "Picard")) puts("  SUNTimerChoice_SetPicardKIN(choice);");
  if (problem->names.matrix == SUNTIMER_BAND_MATRIX)
    puts("  SUNTimerChoice_SetBandwidths(choice, upper, lower);");
  if (spec->preconditioner->kind == CHOICE_PRE_USER)
    printf("  SUNTimerChoice_SetPreconditioner%s(choice, setup, solve);\n", suffix);
  if (!problem->has_jacobian || spec->jacobian == CHOICE_JACOBIAN_DQ) return;
  if (problem->names.matrix == SUNTIMER_SPARSE_MATRIX)
    puts("  SUNTimerChoice_SetSparsity(choice, nonzeros, CSC_MAT); /* or CSR_MAT */");
  if (matrixOf(problem))
    printf("  SUNTimerChoice_SetJacobian%s(choice, %s, jacobian);\n", suffix, matrixOf(problem));
  if (problem->own.is_krylov)
    printf("  SUNTimerChoice_SetJacTimes%s(choice, %stimes);\n", suffix,
           isKinsol(problem) ? "" : "times_setup, ");
}

static void putChoice(const Keeping* k, const char* name) {
  const sunTimerSpec spec = specOf(name);
  printf("  #include <suntimer/choice.h>\n"
         "  SUNTimerChoice choice = SUNTimerChoice_Create(y);%s\n",
         hasLinearSolver(&k->problem->own) ? " /* in place of the linear solver's set-up */" : "");
  putOffers(k->words, &spec, k->problem);
  const int offers_mass = replacesMassSolver(&spec, k->problem);
  if (offers_mass) putMass(k->problem);
  if (spec.settings[SUNTIMER_SETTING_m_aa] != CHOICE_UNSET)
    printf("  SUNTimerChoice_PrepareKINSOL(choice, %s, \"%s\"); /* before KINInit */\n", k->mem,
           name);
  printf("  if (SUNTimerChoice_Attach%s(choice, %s, \"%s\")) return 1;\n", k->words->attach_suffix,
         k->mem, name);
  printf("  SUNTimerChoice_Free(&choice); /* after %s */\n",
         offers_mass ? "the integrator is freed" : "the last solve");
}

/* The winner with the linear solver that it had, where the program itself has none. */
static char* withSolverNamed(const Problem* problem, const char* winner, const Behaviour* run) {
  char* named = NULL;
  if (hasLinearSolver(run) && !hasLinearSolver(&problem->own) && strncmp(winner, "own", 3) == 0) {
    char* solver =
        formatted(run->is_krylov ? "%s+%s" : "%s", run->linear_solver, run->preconditioner);
    named = changedName(winner, solver);
    free(solver);
  }
  return named ? named : formatted("%s", winner);
}

void putLinesOfC(const Problem* problem, const char* winner, const Behaviour* run) {
  const Words* words = &families[problem->names.family];
  char* rest = withSolverNamed(problem, winner, run);
  const Keeping keeping = {problem,    run,    words,       problem->names.prefix,
                           words->mem, winner, specOf(rest)};
  const int keeps_solver = keeping.spec.method->kind == CHOICE_OWN;
  puts(keeps_solver ? "or in its source:" : "or in its source, linked with suntimer::choice:");
  for (size_t i = 0; rest && i < sizeof spellings / sizeof *spellings; i++) {
    char* value = valueIn(rest, spellings[i].key);
    if (value && (keeps_solver || !spellings[i].is_of_solver)) {
      spellings[i].put(&keeping, value);
      char* shorter = nameWithoutKey(rest, spellings[i].key);
      free(rest);
      rest = shorter;
    }
    free(value);
  }
  if (hasLinearSolver(&problem->own) && !hasLinearSolver(run))
    puts("  /* Leave out the matrix, the linear solver and all calls that set them up. */");
  if (keeps_solver) {
    putSettings(&keeping);
    putRefactoring(&keeping);
  } else if (rest) {
    putChoice(&keeping, rest);
  }
  putStops(&keeping);
  putInterpolation(&keeping);
  if (problem->has_other_kinds)
    puts("  /* The program's other solvers got this name too, so do the same there. */");
  free(rest);
}
