#include "offer.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

#include "preload/loader/sibling.h"
#include "sundials/call/layouts.h"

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

static int findModule(const Library* library, int module, char path[PATH_MAX]) {
  return findSibling(library, modules[module].name, modules[module].prefixes[0], path);
}

static int hasModule(const Solver* solver, int module) {
  char path[PATH_MAX];
  return libraryFunction(solver->library, modules[module].prefixes[0]) ||
         findModule(solver->library, module, path);
}

/* It stays out of the global scope, where it could take the place of the program's own copies. */
static void* loadModule(const Library* library, int module) {
  char path[PATH_MAX];
  return findModule(library, module, path) ? dlopen(path, RTLD_LAZY | RTLD_LOCAL) : NULL;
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

static sunTimerCallback search(const Library* library, const char* name) {
  sunTimerCallback function = libraryFunction(library, name);
  const int module = function ? -1 : moduleOf(name);
  if (module < 0) return function;
  loadModule(library, modules[module].needs);
  void* loaded = loadModule(library, module);
  void* address = loaded ? dlsym(loaded, name) : NULL;
  memcpy(&function, &address, sizeof function);
  return function;
}

typedef struct Found {
  const void* library;
  const char* name;
  sunTimerCallback function;
  struct Found* next;
} Found;

/* A search may read a folder, which takes far longer than a short solve. */
sunTimerCallback findOrLoad(const void* library, const char* name) {
  static Found* latest; /* shared */
  Found* const first = __atomic_load_n(&latest, __ATOMIC_ACQUIRE);
  for (const Found* known = first; known; known = known->next) {
    if (known->library == library && known->name == name) return known->function;
  }
  const sunTimerCallback function = search(library, name);
  Found* found = malloc(sizeof *found);
  if (!found) return function;
  *found = (Found){.library = library, .name = name, .function = function, .next = first};
  if (!__atomic_compare_exchange_n(&latest, &found->next, found, 0, __ATOMIC_RELEASE,
                                   __ATOMIC_RELAXED)) {
    free(found); /* a later call adds it */
  }
  return function;
}

int hasChangeableSolver(const Solver* solver) {
  return solver->system.strategy != SUNDIALS_KIN_FIXED_POINT && solver->callbacks.function &&
         solver->given.name;
}

static sunTimerMassOffer massOf(const Solver* solver) {
  const GivenMass* given = &solver->given_mass;
  if (!given->solver) return (sunTimerMassOffer){.form = CHOICE_NO_MASS};
  const sunTimerMatrixKind kind = sunTimerMatrixKindOf(given->matrix);
  /* Beside products, a matrix may be a rough one, or be what they are made from. */
  const int is_matrix = kind && given->function && !given->times;
  const int is_product = given->times && !given->matrix;
  const sunTimerMassForm form = is_matrix    ? CHOICE_MASS_MATRIX
                                : is_product ? CHOICE_MASS_PRODUCT
                                             : CHOICE_MASS_HIDDEN;
  return (sunTimerMassOffer){.form = form,
                             .varies = given->varies,
                             .has_krylov_solver = given->is_krylov && !given->matrix,
                             .kind = kind,
                             .matrix = given->matrix,
                             .function = given->function,
                             .times_setup = given->times_setup,
                             .times = given->times,
                             .times_data = given->times_data,
                             .eps_lin = solver->given.kept[KEPT_TOLERANCE].real};
}

sunTimerOffer offerOf(const Solver* solver) {
  static __thread struct {
    const Library* library;
    int has_klu, has_lapack;
  } known;
  if (known.library != solver->library) {
    known.library = solver->library;
    known.has_klu = hasModule(solver, KLU);
    known.has_lapack = hasModule(solver, LAPACK_DENSE);
  }
  const Callbacks* callbacks = &solver->given.callbacks;
  return (sunTimerOffer){.problem = sunTimerProblemOf(solver->functions->family),
                         .used_name = solver->used_name,
                         .index_bytes = solver->functions->index_bytes,
                         .has_klu = known.has_klu,
                         .has_lapack = known.has_lapack,
                         .is_backward = solver->is_backward,
                         .is_on_host = solver->is_on_host,
                         .had_krylov_solver = solver->given.is_iterative,
                         .is_picard = solver->system.strategy == SUNDIALS_KIN_PICARD,
                         .mass = massOf(solver),
                         .has_blocks = solver->has_blocks,
                         .length = solver->has_blocks ? solver->block_length : solver->unknowns,
                         .upper = CHOICE_UNSET,
                         .lower = CHOICE_UNSET,
                         .nonzeros = CHOICE_UNSET,
                         .has_built_in_preconditioner = solver->given.built_in.part != 0,
                         .function = solver->callbacks.function,
                         .times_setup = callbacks->jtimes_setup,
                         .times = callbacks->jtimes,
                         .pre_setup = callbacks->preconditioner_setup,
                         .pre_solve = callbacks->preconditioner_solve};
}

sunTimerRanks ranksOf(const Solver* solver, void* y) {
  if (!solver->has_blocks) return (sunTimerRanks){.vector = NULL};
  if (!y) {
    const sunTimerIntegrator integrator = {.mem = solver->mem, .functions = *solver->functions};
    y = sunTimerProblemOf(solver->functions->family)->state_vector(&integrator);
  }
  return (sunTimerRanks){.functions = solver->functions, .vector = y};
}

sunTimerMatrixKind offerJacobian(const Solver* solver, sunTimerOffer* offer) {
  const sunTimerFunctions* functions = solver->functions;
  void* matrix = solver->given.matrix;
  const sunTimerMatrixKind kind = sunTimerMatrixKindOf(matrix);
  const Callbacks* callbacks = &solver->given.callbacks;
  if (kind && !callbacks->linear_system) offer->jacobians[kind] = callbacks->jacobian;
  if (kind == SUNTIMER_BAND_MATRIX && functions->SUNBandMatrix_UpperBandwidth) {
    offer->upper = sunTimerIndexValue(functions, functions->SUNBandMatrix_UpperBandwidth(matrix));
    offer->lower = sunTimerIndexValue(functions, functions->SUNBandMatrix_LowerBandwidth(matrix));
  } else if (kind == SUNTIMER_SPARSE_MATRIX && functions->SUNSparseMatrix_NNZ) {
    offer->nonzeros = sunTimerIndexValue(functions, functions->SUNSparseMatrix_NNZ(matrix));
    offer->sparse_matrix = matrix;
    offer->by_rows = functions->SUNSparseMatrix_SparseType(matrix);
  }
  return kind;
}
