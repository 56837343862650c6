/* Defines NAMED(operations) for objects whose indices have the type INDEX. operations.c includes
 * this once for each type, so it has no guard. */

static inline double* NAMED(data)(const void* vector) {
  return ((const SUNTIMER_SERIAL_CONTENT(INDEX)*)sunTimerContentOf(vector))->data;
}

static inline size_t NAMED(length)(const void* vector) {
  return (size_t)((const SUNTIMER_SERIAL_CONTENT(INDEX)*)sunTimerContentOf(vector))->length;
}

#define DATA NAMED(data)
#define LENGTH NAMED(length)

static void NAMED(linearSum)(double a, void* x, double b, void* y, void* z) {
  kernels->combine(LENGTH(x), 2, (const double[]){a, b}, (const double*[]){DATA(x), DATA(y)},
                   DATA(z));
}

static void NAMED(scale)(double c, void* x, void* z) {
  kernels->combine(LENGTH(x), 1, &c, (const double*[]){DATA(x)}, DATA(z));
}

/* Only the first vector may be `z`. Each further pass takes `z` as its first term. */
static int NAMED(linearCombination)(int count, const double* c, void* const* x, void* z) {
  double factors[KERNEL_MOST_TERMS] = {1};
  const double* vectors[KERNEL_MOST_TERMS] = {NULL};
  int terms = 0;
  for (int k = 0; k < count; k++) {
    factors[terms] = c[k];
    vectors[terms++] = DATA(x[k]);
    if (terms < KERNEL_MOST_TERMS && k < count - 1) continue;
    kernels->combine(LENGTH(z), terms, factors, vectors, DATA(z));
    factors[0] = 1;
    vectors[0] = DATA(z);
    terms = 1;
  }
  return count > 0 ? 0 : -1;
}

static void NAMED(fill)(double c, void* z) { kernels->fill(LENGTH(z), c, DATA(z)); }

static void NAMED(multiply)(void* x, void* y, void* z) {
  kernels->multiply(LENGTH(x), DATA(x), DATA(y), DATA(z));
}

static void NAMED(divide)(void* x, void* y, void* z) {
  kernels->divide(LENGTH(x), DATA(x), DATA(y), DATA(z));
}

static void NAMED(absolute)(void* x, void* z) { kernels->absolute(LENGTH(x), DATA(x), DATA(z)); }

static void NAMED(invert)(void* x, void* z) { kernels->invert(LENGTH(x), DATA(x), DATA(z)); }

static void NAMED(addConstant)(void* x, double c, void* z) {
  kernels->addConstant(LENGTH(x), DATA(x), c, DATA(z));
}

static double NAMED(dot)(void* x, void* y) { return kernels->dot(LENGTH(x), DATA(x), DATA(y)); }

static double NAMED(norm)(void* x, void* w) {
  return sqrt(kernels->weightedSquares(LENGTH(x), DATA(x), DATA(w)));
}

static double NAMED(meanNorm)(void* x, void* w) {
  return sqrt(kernels->weightedSquares(LENGTH(x), DATA(x), DATA(w)) / (double)LENGTH(x));
}

/* The factors and pivots are those that SUNDIALS' own functions would leave. LAPACK's count their
 * rows from 1. */
static int NAMED(setUp)(void* solver, void* matrix, INDEX first_row) {
  SUNTIMER_DENSE_SOLVER_CONTENT(INDEX)* content = sunTimerContentOf(solver);
  const SUNTIMER_DENSE_MATRIX_CONTENT(INDEX)* dense = sunTimerContentOf(matrix);
  const size_t size = (size_t)content->size;
  content->last_flag = (INDEX)kernels->factor(size, dense->data, (int*)content->pivots);
  if (content->last_flag) return SUNDIALS_LU_FAILURE;
  for (size_t k = size; k-- > 0;) {
    int row = 0;
    memcpy(&row, (const char*)content->pivots + k * sizeof row, sizeof row);
    content->pivots[k] = row + first_row;
  }
  return 0;
}

static int NAMED(solve)(void* solver, void* matrix, void* x, void* b, INDEX first_row) {
  SUNTIMER_DENSE_SOLVER_CONTENT(INDEX)* content = sunTimerContentOf(solver);
  const SUNTIMER_DENSE_MATRIX_CONTENT(INDEX)* dense = sunTimerContentOf(matrix);
  double* solution = memmove(DATA(x), DATA(b), LENGTH(x) * sizeof(double));
  for (INDEX k = 0; k < content->size; k++) {
    const INDEX row = content->pivots[k] - first_row;
    if (row == k) continue;
    const double kept = solution[k];
    solution[k] = solution[row];
    solution[row] = kept;
  }
  kernels->solve((size_t)content->size, dense->data, solution);
  content->last_flag = 0;
  return 0;
}

static int NAMED(setUpDense)(void* solver, void* matrix) { return NAMED(setUp)(solver, matrix, 0); }

static int NAMED(setUpLapack)(void* solver, void* matrix) {
  return NAMED(setUp)(solver, matrix, 1);
}

static int NAMED(solveDense)(void* solver, void* matrix, void* x, void* b, double tolerance) {
  (void)tolerance;
  return NAMED(solve)(solver, matrix, x, b, 0);
}

static int NAMED(solveLapack)(void* solver, void* matrix, void* x, void* b, double tolerance) {
  (void)tolerance;
  return NAMED(solve)(solver, matrix, x, b, 1);
}

#undef DATA
#undef LENGTH

#define OURS(name) (sunTimerCallback) NAMED(name)
static const sunTimerOperations NAMED(operations) = {
    .vector = {.LinearSum = OURS(linearSum),
               .Const = OURS(fill),
               .Prod = OURS(multiply),
               .Div = OURS(divide),
               .Scale = OURS(scale),
               .Abs = OURS(absolute),
               .Inv = OURS(invert),
               .AddConst = OURS(addConstant),
               .DotProd = OURS(dot),
               .WrmsNorm = OURS(meanNorm),
               .WL2Norm = OURS(norm),
               .LinearCombination = OURS(linearCombination)},
    .dense = {.setup = OURS(setUpDense), .solve = OURS(solveDense)},
    .lapack = {.setup = OURS(setUpLapack), .solve = OURS(solveLapack)}};
#undef OURS
