#include "layouts.h"

#include <stdio.h>
#include <string.h>

typedef enum {
  LAYOUT_NONE,
  LAYOUT_LOCAL,       /* length, own_data, data */
  LAYOUT_DISTRIBUTED, /* local_length, global_length, own_data, data */
  LAYOUT_OPAQUE,      /* a vector that can only tell its length */
  LAYOUT_KRYLOV
} Layout;

static const struct {
  const char* function;
  Layout layout;
} proofs[] = {
    {"N_VLinearSum_Serial", LAYOUT_LOCAL},        {"N_VLinearSum_OpenMP", LAYOUT_LOCAL},
    {"N_VLinearSum_Pthreads", LAYOUT_LOCAL},      {"N_VLinearSum_Parallel", LAYOUT_DISTRIBUTED},
    {"N_VLinearSum_ManyVector", LAYOUT_OPAQUE},   {"N_VLinearSum_MPIManyVector", LAYOUT_OPAQUE},
    {"N_VLinearSum_ParHyp", LAYOUT_OPAQUE},       {"N_VLinearSum_Petsc", LAYOUT_OPAQUE},
    {"SUNLinSolSetATimes_SPGMR", LAYOUT_KRYLOV},  {"SUNLinSolSetATimes_SPFGMR", LAYOUT_KRYLOV},
    {"SUNLinSolSetATimes_SPBCGS", LAYOUT_KRYLOV}, {"SUNLinSolSetATimes_SPTFQMR", LAYOUT_KRYLOV},
    {"SUNLinSolSetATimes_PCG", LAYOUT_KRYLOV}};

/* The tables of operations change within a major release. The proving one lies in these ranges,
 * which end before any such table does. */
enum { FIRST_VECTOR_SLOT = 10, LAST_VECTOR_SLOT = 15, FIRST_SOLVER_SLOT = 2, LAST_SOLVER_SLOT = 6 };

/* How a vector begins. */
typedef struct {
  const char* content;
  const Function* operations;
} Generic;

typedef struct {
  Function function; /* shared; written last */
  Layout layout;
  Function get_length; /* of an opaque vector */
} Known;

/* Once this is full, the oldest give way. */
enum { MAX_KNOWN = 256 };
static Known known[MAX_KNOWN];
static unsigned learned; /* shared */

static const Known* findKnown(const Function* operations, int first, int last) {
  const unsigned count = __atomic_load_n(&learned, __ATOMIC_ACQUIRE);
  for (unsigned i = 0; i < count && i < MAX_KNOWN; i++) {
    const Function function = __atomic_load_n(&known[i].function, __ATOMIC_ACQUIRE);
    for (int slot = first; function && slot <= last; slot++) {
      if (operations[slot] == function) return &known[i];
    }
  }
  return NULL;
}

void layoutsLearn(const Object* object) {
  for (size_t i = 0; i < sizeof proofs / sizeof *proofs; i++) {
    const Function function = objectFunction(object, proofs[i].function);
    if (!function || findKnown(&function, 0, 0)) continue;
    char name[64];
    snprintf(name, sizeof name, "N_VGetLength%s", strrchr(proofs[i].function, '_'));
    Known* entry = &known[learned % MAX_KNOWN];
    __atomic_store_n(&entry->function, NULL, __ATOMIC_SEQ_CST);
    entry->layout = proofs[i].layout;
    entry->get_length = objectFunction(object, name);
    __atomic_store_n(&entry->function, function, __ATOMIC_RELEASE);
    __atomic_store_n(&learned, learned + 1, __ATOMIC_RELEASE);
  }
}

static const Known* identify(const Generic* object, int first, int last) {
  if (!object || !object->content || !object->operations) return NULL;
  return findKnown(object->operations, first, last);
}

static long long indexAt(const Solver* solver, const char* content, int position) {
  if (solver->package->index_bytes == sizeof(int32_t)) return ((const int32_t*)content)[position];
  return ((const int64_t*)content)[position];
}

static double* elementsOf(const Solver* solver, const void* vector, int distributed_too,
                          size_t* length) {
  const Known* kind = identify(vector, FIRST_VECTOR_SLOT, LAST_VECTOR_SLOT);
  const int distributed = kind && kind->layout == LAYOUT_DISTRIBUTED;
  if (distributed ? !distributed_too : !kind || kind->layout != LAYOUT_LOCAL) return NULL;
  const char* content = ((const Generic*)vector)->content;
  const size_t before_data = (size_t)solver->package->index_bytes * (1 + distributed) + sizeof(int);
  *length = (size_t)indexAt(solver, content, 0);
  return ((double* const*)content)[(before_data + sizeof(double*) - 1) / sizeof(double*)];
}

double* preloadVectorData(const Solver* solver, const void* vector, size_t* length) {
  return elementsOf(solver, vector, 0, length);
}

double* preloadLocalData(const Solver* solver, const void* vector, size_t* length) {
  return elementsOf(solver, vector, 1, length);
}

long long vectorLength(const Solver* solver, const void* vector) {
  const Known* kind = identify(vector, FIRST_VECTOR_SLOT, LAST_VECTOR_SLOT);
  if (!kind || kind->layout == LAYOUT_KRYLOV) return -1;
  if (kind->layout != LAYOUT_OPAQUE)
    return indexAt(solver, ((const Generic*)vector)->content, kind->layout == LAYOUT_DISTRIBUTED);
  if (!kind->get_length) return -1;
  const int64_t length = ((int64_t(*)(const void*))kind->get_length)(vector);
  return solver->package->index_bytes == sizeof(int32_t) ? (int32_t)length : length;
}

const KrylovContent* krylovContent(const Solver* solver, const void* linear_solver) {
  const void* const* members = linear_solver;
  if (!members) return NULL;
  /* Release 7.6 has put a member for Python before the operations. */
  const Generic generic = {.content = members[0],
                           .operations = members[solver->package->release < 706 ? 1 : 2]};
  const Known* kind = identify(&generic, FIRST_SOLVER_SLOT, LAST_SOLVER_SLOT);
  if (!kind || kind->layout != LAYOUT_KRYLOV) return NULL;
  return (const KrylovContent*)generic.content;
}
