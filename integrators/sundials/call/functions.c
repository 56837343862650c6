#include "functions.h"

#include <stdio.h>
#include <string.h>

#define KIND(name) (1U << SUNTIMER_KIND_##name)
#define ANY_KIND (~0U)

/* The methods whose names are not a prefix and their own. The first row that fits holds. */
static const struct {
  const char* method;
  unsigned kinds;
  const char* name;
} other_names[] = {{"GetCurrentStep", KIND(KINSOL), "KINGetStepLength"},
                   {"GetCurrentButcherTables", KIND(ARKSTEP), "ARKStepGetCurrentButcherTables"},
                   {"GetCurrentMethod", KIND(ERKSTEP), "ERKStepGetCurrentButcherTable"},
                   {"GetCurrentMethod", KIND(MRISTEP), "MRIStepGetCurrentCoupling"},
                   {"GetCurrentMethod", KIND(SPRKSTEP), "SPRKStepGetCurrentMethod"},
                   {"GetBackwardSolver", KIND(CVODE), "CVodeGetAdjCVodeBmem"},
                   {"GetBackwardSolver", KIND(IDA), "IDAGetAdjIDABmem"},
                   {"GetResidualData", KIND(IDA), "IDAGetNonlinearSystemData"},
                   {"GetInnerStepperContent", ANY_KIND, "MRIStepInnerStepper_GetContent"},
                   {"GetStepperContent", ANY_KIND, "SUNStepper_GetContent"},
                   {"SetExplicit", KIND(ARKSTEP), "ARKStepSetExplicit"},
                   {"SetTableNames", KIND(ARKSTEP), "ARKStepSetTableName"},
                   {"SetTableName", ANY_KIND, "ERKStepSetTableName"},
                   {"BandPrecInit", KIND(CVODE), "CVBandPrecInit"},
                   {"BandPrecInit", KIND(ARKSTEP) | KIND(MRISTEP), "ARKBandPrecInit"},
                   {"BBDPrecInit", KIND(CVODE), "CVBBDPrecInit"},
                   {"BBDPrecInit", KIND(ARKSTEP) | KIND(MRISTEP), "ARKBBDPrecInit"}};

void sunTimerMethodName(sunTimerKind kind, int release, const char* method,
                        char name[SUNTIMER_MAX_FUNCTION_NAME]) {
  for (size_t i = 0; i < sizeof other_names / sizeof *other_names; i++) {
    if (!(other_names[i].kinds >> kind & 1) || strcmp(other_names[i].method, method) != 0) continue;
    snprintf(name, SUNTIMER_MAX_FUNCTION_NAME, "%s", other_names[i].name);
    return;
  }
  snprintf(name, SUNTIMER_MAX_FUNCTION_NAME, "%s%s", sunTimerPrefix(kind, release), method);
}

static sunTimerCallback findMethod(const sunTimerFunctions* functions, const char* method,
                                   sunTimerFinder find, const void* library) {
  char name[SUNTIMER_MAX_FUNCTION_NAME];
  sunTimerMethodName(functions->kind, functions->release, method, name);
  return find(library, name);
}

/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define FIND(result, name, parameters) functions->name = (result(*) parameters)find(library, #name);
#define FIND_METHOD(result, name, parameters)                                                      \
  functions->name = (result(*) parameters)findMethod(functions, #name, find, library);
#define REQUIRE(result, name, parameters)                                                          \
  if (!functions->name) return #name;
/* NOLINTEND(bugprone-macro-parentheses) */

sunTimerFunctions sunTimerFunctionsFind(sunTimerKind kind, int release, int index_bytes,
                                        sunTimerFinder find, const void* library) {
  sunTimerFunctions table = {.kind = kind,
                             .family = sunTimerKinds[kind].family,
                             .release = release,
                             .index_bytes = index_bytes};
  sunTimerFunctions* functions = &table;
  SUNTIMER_METHODS(FIND_METHOD)
  SUNTIMER_OBJECT_FUNCTIONS(FIND)
  SUNTIMER_NONLINEAR_FUNCTIONS(FIND)
  for (int i = 0; i < SUNTIMER_SETTING_COUNT; i++) {
    const char* setter = sunTimerSetterOf(&sunTimerSolverSettings[i], table.family);
    if (setter) table.setters[i] = findMethod(functions, setter, find, library);
  }
  return table;
}

const char* sunTimerFunctionsAddSolver(sunTimerFunctions* functions,
                                       const sunTimerLinearSolver* solver, int wants_orderings,
                                       sunTimerFinder find, const void* library) {
  SUNTIMER_OBJECT_FUNCTIONS(REQUIRE)
  const sunTimerCallback constructor = find(library, solver->constructor);
  if (!constructor) return solver->constructor;
  if (solver->matrix) {
    functions->NewDirectSolver = (void* (*)(void*, void*, void*))constructor;
  } else {
    functions->NewKrylovSolver = (void* (*)(void*, int, int, void*))constructor;
  }
  if (solver == &sunTimerLinearSolvers[SUNTIMER_LINEAR_KLU]) {
    SUNTIMER_KLU_FUNCTIONS(FIND)
    SUNTIMER_KLU_FUNCTIONS(REQUIRE)
    SUNTIMER_ORDERING_FUNCTIONS(FIND) /* they tell the size of its factors */
  }
  if (wants_orderings) {
    SUNTIMER_ORDERING_FUNCTIONS(FIND)
    SUNTIMER_ORDERING_FUNCTIONS(REQUIRE)
  }
  return NULL;
}

int sunTimerFunctionsSet(const sunTimerFunctions* functions, void* mem, sunTimerSettingId setting,
                         double value) {
  const sunTimerCallback setter = functions->setters[setting];
  switch (sunTimerSolverSettings[setting].type) {
  case SUNTIMER_TAKES_INT: return ((int (*)(void*, int))setter)(mem, (int)value);
  case SUNTIMER_TAKES_LONG: return ((int (*)(void*, long))setter)(mem, (long)value);
  default: return ((int (*)(void*, sunTimerRealType))setter)(mem, (sunTimerRealType)value);
  }
}

int sunTimerFunctionsSetProduct(const sunTimerFunctions* functions, void* mem,
                                sunTimerCallback setup, sunTimerCallback times) {
  if (functions->family == SUNTIMER_KINSOL) return functions->SetJacTimesVecFn(mem, times);
  return functions->SetJacTimes(mem, setup, times);
}

int sunTimerFitsIndex(int index_bytes, double entries) {
  return entries <= (index_bytes == 4 ? (double)INT32_MAX : (double)INT64_MAX);
}
