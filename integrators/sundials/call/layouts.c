#include "layouts.h"

#include <stdio.h>
#include <string.h>

typedef enum { VECTOR, WRAPPING_VECTOR, MATRIX, LINEAR_SOLVER, CLASS_COUNT } Class;

enum {
  LOCAL_VECTOR,       /* length, own_data, data */
  DISTRIBUTED_VECTOR, /* local_length, global_length, own_data, data */
  VECTOR_LIST,        /* vecs, nvecs */
  OPAQUE_VECTOR       /* it can only tell its length */
};

static const struct {
  const char* function;
  Class class;
  int layout; /* of a vector, a sunTimerMatrixKind, or the size of a solver's settings */
} proofs[] = {{"N_VLinearSum_Serial", VECTOR, LOCAL_VECTOR},
              {"N_VLinearSum_OpenMP", VECTOR, LOCAL_VECTOR},
              {"N_VLinearSum_Pthreads", VECTOR, LOCAL_VECTOR},
              {"N_VLinearSum_Parallel", VECTOR, DISTRIBUTED_VECTOR},
              {"N_VLinearSum_SensWrapper", VECTOR, VECTOR_LIST},
              {"N_VLinearSum_ManyVector", VECTOR, OPAQUE_VECTOR},
              {"N_VLinearSum_MPIManyVector", VECTOR, OPAQUE_VECTOR},
              {"N_VLinearSum_ParHyp", VECTOR, OPAQUE_VECTOR},
              {"N_VLinearSum_Petsc", VECTOR, OPAQUE_VECTOR},
              {"N_VGetVectorID_MPIPlusX", WRAPPING_VECTOR, OPAQUE_VECTOR},
              {"SUNMatGetID_Dense", MATRIX, SUNTIMER_DENSE_MATRIX},
              {"SUNMatGetID_Band", MATRIX, SUNTIMER_BAND_MATRIX},
              {"SUNMatGetID_Sparse", MATRIX, SUNTIMER_SPARSE_MATRIX},
              {"SUNLinSolSetZeroGuess_SPGMR", LINEAR_SOLVER, sizeof(sunTimerGmresContent)},
              {"SUNLinSolSetZeroGuess_SPFGMR", LINEAR_SOLVER, sizeof(sunTimerGmresContent)},
              {"SUNLinSolSetZeroGuess_SPBCGS", LINEAR_SOLVER, sizeof(sunTimerKrylovContent)},
              {"SUNLinSolSetZeroGuess_SPTFQMR", LINEAR_SOLVER, sizeof(sunTimerKrylovContent)},
              {"SUNLinSolSetZeroGuess_PCG", LINEAR_SOLVER, sizeof(sunTimerKrylovContent)}};

/* The tables of operations change within a major release. The proving one lies in these ranges,
 * which end before any such table does. */
static const sunTimerSlots slots[CLASS_COUNT] = {[VECTOR] = SUNTIMER_LINEAR_SUM_SLOTS,
                                                 [WRAPPING_VECTOR] = {0, 0},
                                                 [MATRIX] = {0, 0},
                                                 [LINEAR_SOLVER] = {2, 6}};

enum { MATRIX_PRODUCT_SLOT = 8 };

/* How a vector and a matrix begin. */
typedef struct {
  const char* content;
  const sunTimerCallback* operations;
} Generic;

typedef struct {
  sunTimerCallback function; /* shared; written last */
  int layout;
  sunTimerIndex (*get_length)(const void* vector); /* of an opaque vector */
  const void* (*get_local)(const void* vector);    /* of MPIPlusX */
} Known;

/* Once a class is full, its oldest give way. */
enum { MAX_KNOWN = 256 };
static Known known[CLASS_COUNT][MAX_KNOWN];
static unsigned learned[CLASS_COUNT]; /* shared */

static inline const Known* findKnown(Class class, const sunTimerCallback* operations, int first,
                                     int last) {
  const unsigned count = __atomic_load_n(&learned[class], __ATOMIC_ACQUIRE);
  for (unsigned i = 0; i < count && i < MAX_KNOWN; i++) {
    const sunTimerCallback function = __atomic_load_n(&known[class][i].function, __ATOMIC_ACQUIRE);
    for (int slot = first; function && slot <= last; slot++) {
      if (operations[slot] == function) return &known[class][i];
    }
  }
  return NULL;
}

void sunTimerLayoutsLearn(sunTimerFinder find, const void* library) {
  for (size_t i = 0; i < sizeof proofs / sizeof *proofs; i++) {
    const Class class = proofs[i].class;
    const sunTimerCallback function = find(library, proofs[i].function);
    if (!function || findKnown(class, &function, 0, 0)) continue;
    char name[SUNTIMER_MAX_FUNCTION_NAME];
    snprintf(name, sizeof name, "N_VGetLength%s", strrchr(proofs[i].function, '_'));
    const unsigned place = __atomic_fetch_add(&learned[class], 1, __ATOMIC_ACQ_REL);
    Known* entry = &known[class][place % MAX_KNOWN];
    __atomic_store_n(&entry->function, NULL, __ATOMIC_SEQ_CST);
    entry->layout = proofs[i].layout;
    entry->get_length = (sunTimerIndex(*)(const void*))find(library, name);
    if (class == WRAPPING_VECTOR) {
      entry->get_local = (const void* (*)(const void*))find(library, "N_VGetLocalVector_MPIPlusX");
    }
    __atomic_store_n(&entry->function, function, __ATOMIC_RELEASE);
  }
}

static inline const Known* identify(Class class, const Generic* object) {
  if (!object || !object->content || !object->operations) return NULL;
  return findKnown(class, object->operations, slots[class].first, slots[class].last);
}

long long sunTimerIndexAt(const sunTimerFunctions* functions, const void* content, int position) {
  if (functions->index_bytes == sizeof(int32_t)) return ((const int32_t*)content)[position];
  return ((const int64_t*)content)[position];
}

static double* elementsOf(const sunTimerFunctions* functions, const void* vector,
                          int distributed_too, size_t* length) {
  static double no_elements[1]; /* SUNDIALS has NULL for them, which here means unreadable */
  const Known* kind = identify(VECTOR, vector);
  const int distributed = kind && kind->layout == DISTRIBUTED_VECTOR;
  if (distributed ? !distributed_too : !kind || kind->layout != LOCAL_VECTOR) return NULL;
  const char* content = ((const Generic*)vector)->content;
  const size_t before_data = (size_t)functions->index_bytes * (1 + distributed) + sizeof(int);
  *length = (size_t)sunTimerIndexAt(functions, content, 0);
  if (*length == 0) return no_elements;
  return ((double* const*)content)[(before_data + sizeof(double*) - 1) / sizeof(double*)];
}

const void* sunTimerStateIn(const void* vector) {
  const Known* kind = identify(VECTOR, vector);
  if (!kind || kind->layout != VECTOR_LIST) return vector;
  return (*(const void* const* const*)((const Generic*)vector)->content)[0];
}

double* sunTimerVectorData(const sunTimerFunctions* functions, const void* vector, size_t* length) {
  return elementsOf(functions, vector, 0, length);
}

double* sunTimerLocalData(const sunTimerFunctions* functions, const void* vector, size_t* length) {
  const Known* wrapping = identify(WRAPPING_VECTOR, vector);
  if (!wrapping || !wrapping->get_local) return elementsOf(functions, vector, 1, length);
  return elementsOf(functions, wrapping->get_local(vector), 0, length);
}

/* A vector whose every operation is the next function. */
typedef struct {
  void* source;
  const sunTimerCallback* operations;
} Receiver;

/* It stands for N_VScale. */
static void receive(sunTimerRealType factor, void* source, Receiver* receiver) {
  (void)factor;
  receiver->source = source;
}

void* sunTimerErrorWeightsOf(const sunTimerFunctions* functions, void* mem) {
  sunTimerCallback operations[SUNTIMER_MOST_OPERATIONS]; /* N_VScale is among the first */
  for (int i = 0; i < SUNTIMER_MOST_OPERATIONS; i++) operations[i] = (sunTimerCallback)receive;
  Receiver receiver = {.operations = operations};
  functions->GetErrWeights(mem, &receiver);
  return receiver.source;
}

long long sunTimerVectorLength(const sunTimerFunctions* functions, const void* vector) {
  const Known* kind = identify(VECTOR, vector);
  if (!kind || kind->layout == VECTOR_LIST) return -1;
  const char* content = ((const Generic*)vector)->content;
  if (kind->layout != OPAQUE_VECTOR)
    return sunTimerIndexAt(functions, content, kind->layout == DISTRIBUTED_VECTOR);
  return kind->get_length ? sunTimerIndexValue(functions, kind->get_length(vector)) : -1;
}

/* The bytes that a Krylov solver's content begins with before its results; 0 for another solver. */
static size_t krylovSettingsSize(const sunTimerFunctions* functions, const void* linear_solver) {
  const void* const* members = linear_solver;
  if (!members) return 0;
  const Generic generic = {.content = members[0],
                           .operations = members[sunTimerSolverOperations(functions)]};
  const Known* kind = identify(LINEAR_SOLVER, &generic);
  return kind ? (size_t)kind->layout : 0;
}

const sunTimerKrylovContent* sunTimerKrylovContentOf(const sunTimerFunctions* functions,
                                                     const void* linear_solver) {
  return krylovSettingsSize(functions, linear_solver) ? *(void* const*)linear_solver : NULL;
}

sunTimerGmresContent* sunTimerGmresContentOf(const sunTimerFunctions* functions,
                                             const void* linear_solver) {
  const int is_gmres = krylovSettingsSize(functions, linear_solver) == sizeof(sunTimerGmresContent);
  return is_gmres ? *(void* const*)linear_solver : NULL;
}

sunTimerKrylovResults* sunTimerKrylovResultsOf(const sunTimerFunctions* functions,
                                               const void* linear_solver) {
  const size_t offset = krylovSettingsSize(functions, linear_solver);
  return offset ? (sunTimerKrylovResults*)(*(char* const*)linear_solver + offset) : NULL;
}

sunTimerMatrixKind sunTimerMatrixKindOf(const void* matrix) {
  const Known* kind = identify(MATRIX, matrix);
  return kind ? (sunTimerMatrixKind)kind->layout : SUNTIMER_NO_MATRIX;
}

int sunTimerMatrixHasProduct(const void* matrix) {
  return ((const Generic*)matrix)->operations[MATRIX_PRODUCT_SLOT] != NULL;
}

/* The tables are public structs of ints. All but MRIStep's begin with the order. */
int sunTimerMethodOrder(const sunTimerFunctions* functions, void* mem) {
  const int *first = NULL, *second = NULL;
  if (functions->GetCurrentButcherTables) functions->GetCurrentButcherTables(mem, &first, &second);
  if (functions->GetCurrentMethod) functions->GetCurrentMethod(mem, &first);
  if (first && functions->kind == SUNTIMER_KIND_MRISTEP)
    return first[functions->release < 702 ? 2 : 3];
  if (first && second) return *first < *second ? *first : *second;
  return first ? *first : second ? *second : 0;
}
