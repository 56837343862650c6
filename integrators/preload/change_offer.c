#include "change_offer.h"

#include <dlfcn.h>
#include <string.h>

#include "sibling.h"

/* The libraries beside a package that hold what it may not hold itself. One comes after those that
 * it needs, since it may not know their folder. */
enum { DENSE, BAND, SPARSE, KLU, LAPACK_DENSE, LAPACK_BAND, MODULES };
static const struct {
  const char* name;
  const char* prefixes[3]; /* of the functions that are sought in it */
  int needs;
} modules[MODULES] = {[DENSE] = {.name = "sunmatrixdense", .needs = -1},
                      [BAND] = {.name = "sunmatrixband", .needs = -1},
                      [SPARSE] = {.name = "sunmatrixsparse", .needs = -1},
                      [KLU] = {.name = "sunlinsolklu",
                               .prefixes = {"SUNLinSol_KLU", "amd_", "colamd"},
                               .needs = SPARSE},
                      [LAPACK_DENSE] = {.name = "sunlinsollapackdense",
                                        .prefixes = {"SUNLinSol_LapackDense"},
                                        .needs = DENSE},
                      [LAPACK_BAND] = {.name = "sunlinsollapackband",
                                       .prefixes = {"SUNLinSol_LapackBand"},
                                       .needs = BAND}};

static int findModule(const Package* package, int module, char path[PATH_MAX]) {
  return findSibling(package->path, package->release, modules[module].name, path);
}

static int hasModule(const Solver* solver, int module) {
  char path[PATH_MAX];
  return preloadFunction(solver, modules[module].prefixes[0]) ||
         findModule(solver->package, module, path);
}

/* It stays out of the global scope, where it could take the place of the program's own copies. */
static void* loadModule(const Package* package, int module) {
  char path[PATH_MAX];
  return findModule(package, module, path) ? dlopen(path, RTLD_LAZY | RTLD_LOCAL) : NULL;
}

static int moduleOf(const char* function) {
  for (int module = 0; module < MODULES; module++) {
    for (int i = 0; i < 3 && modules[module].prefixes[i]; i++) {
      const char* prefix = modules[module].prefixes[i];
      if (strncmp(function, prefix, strlen(prefix)) == 0) return module;
    }
  }
  return -1;
}

sunTimerCallback findForSolver(const void* solver, const char* name) {
  const Package* package = ((const Solver*)solver)->package;
  Function function = preloadFunction(solver, name);
  const int module = function ? -1 : moduleOf(name);
  if (module < 0) return function;
  loadModule(package, modules[module].needs);
  void* library = loadModule(package, module);
  void* address = library ? dlsym(library, name) : NULL;
  memcpy(&function, &address, sizeof function);
  return function;
}

int hasChangeableSolver(const Record* record) {
  const Solver* solver = &record->solver;
  return solver->package->family != FAMILY_KINSOL && !solver->is_backward &&
         solver->callbacks.function && record->parts & (PART_LINEAR | PART_DIAGONAL);
}

sunTimerOffer offerOf(const Record* record) {
  static __thread struct {
    const Package* package;
    int has_klu, has_lapack;
  } known;
  const Solver* solver = &record->solver;
  if (known.package != solver->package) {
    known.package = solver->package;
    known.has_klu = hasModule(solver, KLU);
    known.has_lapack = hasModule(solver, LAPACK_DENSE);
  }
  const sunTimerMass mass = record->mass_matrix ? CHOICE_MASS_MATRIX : CHOICE_MASS_PRODUCT;
  return (sunTimerOffer){.is_dae = solver->package->family == FAMILY_IDA,
                         .index_bytes = solver->package->index_bytes,
                         .has_klu = known.has_klu,
                         .has_lapack = known.has_lapack,
                         .is_on_host = record->is_on_host,
                         .mass = solver->has_mass_matrix ? mass : CHOICE_NO_MASS,
                         .length = solver->unknowns,
                         .upper = CHOICE_UNSET,
                         .lower = CHOICE_UNSET,
                         .nonzeros = CHOICE_UNSET,
                         .function = solver->callbacks.function,
                         .times_setup = solver->callbacks.jtimes_setup,
                         .times = solver->callbacks.jtimes,
                         .pre_setup = solver->callbacks.preconditioner_setup,
                         .pre_solve = solver->callbacks.preconditioner_solve};
}

/* An id proves no layout, but SUNDIALS' own function for the id does. */
static sunTimerMatrixKind kindOf(const void* matrix) {
  static const char* const names[CHOICE_MATRIX_KINDS] = {
      [CHOICE_DENSE_MATRIX] = "SUNMatGetID_Dense",
      [CHOICE_BAND_MATRIX] = "SUNMatGetID_Band",
      [CHOICE_SPARSE_MATRIX] = "SUNMatGetID_Sparse"};
  const struct {
    void* content;
    void** operations;
  }* generic = matrix;
  Dl_info id;
  if (!matrix || !dladdr(generic->operations[0], &id) || !id.dli_sname) return CHOICE_NO_MATRIX;
  for (int kind = 0; kind < CHOICE_MATRIX_KINDS; kind++) {
    if (names[kind] && strcmp(id.dli_sname, names[kind]) == 0) return (sunTimerMatrixKind)kind;
  }
  return CHOICE_NO_MATRIX;
}

static long long matrixIndex(const Solver* solver, const char* getter) {
  const Function get = preloadFunction(solver, getter);
  if (!get) return CHOICE_UNSET;
  return solver->package->index_bytes == 4 ? ((int32_t(*)(void*))get)(solver->matrix)
                                           : ((int64_t(*)(void*))get)(solver->matrix);
}

sunTimerMatrixKind offerJacobian(const Solver* solver, sunTimerOffer* offer) {
  const sunTimerMatrixKind kind = kindOf(solver->matrix);
  const Function format = preloadFunction(solver, "SUNSparseMatrix_SparseType");
  if (kind) offer->jacobians[kind] = solver->callbacks.jacobian;
  if (kind == CHOICE_BAND_MATRIX) {
    offer->upper = matrixIndex(solver, "SUNBandMatrix_UpperBandwidth");
    offer->lower = matrixIndex(solver, "SUNBandMatrix_LowerBandwidth");
  } else if (kind == CHOICE_SPARSE_MATRIX && format) {
    offer->nonzeros = matrixIndex(solver, "SUNSparseMatrix_NNZ");
    offer->by_rows = ((int (*)(void*))format)(solver->matrix);
  }
  return kind;
}

sunTimerIntegrator integratorOf(const Solver* solver) {
  const Family family = solver->package->family;
  const Function set_order =
      preloadMethod(solver, family == FAMILY_ARKODE ? "SetOrder" : "SetMaxOrd");
  return (sunTimerIntegrator){
      .package = solver->package->name,
      .mem = solver->mem,
      .context = solver->context,
      .user_data = &solver->user_data,
      CHOICE_METHODS(preloadMethod(solver, "SetLinearSolver"), preloadMethod(solver, "SetJacFn"),
                     preloadMethod(solver, "SetJacTimes"),
                     preloadMethod(solver, "SetPreconditioner"),
                     preloadMethod(solver, "GetErrWeights")),
      .set_order = (int (*)(void*, int))set_order,
      .get_gamma = (int (*)(void*, double*))preloadMethod(solver, "GetCurrentGamma"),
      .band_preconditioner =
          preloadFunction(solver, family == FAMILY_ARKODE ? "ARKBandPrecInit" : "CVBandPrecInit")};
}
