/* The examples' hand-derived parts agree with their right-hand sides, and the diurnal problem with
 * SUNDIALS' own example of it. */
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdlib.h>

#include <cmocka.h>
#include <nvector/nvector_serial.h>
#include <sunmatrix/sunmatrix_band.h>
#include <sunmatrix/sunmatrix_dense.h>
#include <sunmatrix/sunmatrix_sparse.h>

#include "../../examples/akzo/akzo.h"
#include "../../examples/common/driver.h"
#include "../../examples/diurnal/diurnal.h"

static const double noon = 21600;

/* A problem at a state where every term matters, with a direction and room for results. */
typedef struct {
  SUNContext context;
  Problem* problem;
  N_Vector y, v, a, b;
} Probe;

static Probe probe(Problem* problem) {
  Probe p = {.problem = problem};
  SUNContext_Create(SUN_COMM_NULL, &p.context);
  p.y = N_VNew_Serial(problem->unknowns, p.context);
  p.v = N_VClone(p.y), p.a = N_VClone(p.y), p.b = N_VClone(p.y);
  problem->start(problem, NV_DATA_S(p.y));
  for (sunindextype i = 0; i < problem->unknowns; i++) {
    NV_Ith_S(p.y, i) = (NV_Ith_S(p.y, i) + 1) * (2 + sin((double)i));
    NV_Ith_S(p.v, i) = NV_Ith_S(p.y, i) * cos(3.0 * (double)i);
  }
  return p;
}

static void release(Probe* p) {
  N_VDestroy(p->y), N_VDestroy(p->v), N_VDestroy(p->a), N_VDestroy(p->b);
  SUNContext_Free(&p->context);
  free(p->problem);
}

static void assertClose(N_Vector a, N_Vector b) {
  for (sunindextype i = 0; i < NV_LENGTH_S(a); i++) {
    assert_true(worseError(0, NV_Ith_S(a, i), NV_Ith_S(b, i), 0) < 1e-7);
  }
}

/* Both right-hand sides are quadratic, so a central difference of any size is exact. */
static void checkJacobians(Problem* problem) {
  Probe p = probe(problem);
  const sunindextype n = problem->unknowns;
  N_Vector difference = N_VClone(p.y);
  N_VLinearSum(1, p.y, 0.5, p.v, p.a);
  problem->rhs(noon, p.a, difference, problem);
  N_VLinearSum(1, p.y, -0.5, p.v, p.a);
  problem->rhs(noon, p.a, p.b, problem);
  N_VLinearSum(1, difference, -1, p.b, difference);

  SUNMatrix matrices[] = {
      SUNDenseMatrix(n, n, p.context),
      SUNBandMatrix(n, problem->half_bandwidth, problem->half_bandwidth, p.context),
      SUNSparseMatrix(n, n, problem->nonzeros, CSR_MAT, p.context)};
  for (int i = 0; i < 3; i++) {
    SUNMatZero(matrices[i]);
    problem->jacobian(noon, p.y, NULL, matrices[i], problem, NULL, NULL, NULL);
    SUNMatMatvec(matrices[i], p.v, p.a);
    assertClose(p.a, difference);
    SUNMatDestroy(matrices[i]);
  }
  N_VDestroy(difference);
  release(&p);
}

/* The preconditioner undoes I - gamma J, with J cut down to diagonal blocks of this size. */
static void checkPreconditioner(Problem* problem, sunindextype block, double gamma) {
  Probe p = probe(problem);
  const sunindextype n = problem->unknowns;
  SUNMatrix matrix = SUNDenseMatrix(n, n, p.context);
  sunbooleantype fresh = SUNFALSE;
  problem->jacobian(noon, p.y, NULL, matrix, problem, NULL, NULL, NULL);
  for (sunindextype i = 0; i < n * n; i++) {
    if (i / n / block != i % n / block) SM_DATA_D(matrix)[i] = 0;
  }
  SUNMatScaleAddI(-gamma, matrix);
  SUNMatMatvec(matrix, p.v, p.a);
  assert_int_equal(problem->pre_setup(noon, p.y, NULL, SUNFALSE, &fresh, gamma, problem), 0);
  problem->pre_solve(noon, p.y, NULL, p.a, p.b, gamma, 0, SUN_PREC_LEFT, problem);
  assertClose(p.b, p.v);
  SUNMatDestroy(matrix);
  release(&p);
}

static void jacobiansAreDerivatives(void** state) {
  checkJacobians(akzoCreate());
  checkJacobians(diurnalCreate(2));
  checkJacobians(diurnalCreate(5));
}

static void preconditionersInvertWhatTheyClaim(void** state) {
  checkPreconditioner(akzoCreate(), 400, 0.01);
  checkPreconditioner(diurnalCreate(5), 2, 100);
}

/* cvDiurnal_kry prints four digits at the first and the last point, and solves to rtol = 1e-5. */
static void diurnalAgreesWithSundialsExample(void** state) {
  static const struct {
    int output, component;
    double value;
  } printed[] = {{0, 0, 2.665e7},    {0, 198, 2.931e7}, {0, 1, 2.993e11},
                 {0, 199, 3.313e11}, {3, 1, 3.352e11},  {3, 199, 4.163e11}};
  Problem* problem = diurnalCreate(10);
  sunrealtype* states = solveProblem(problem, NULL);
  assert_non_null(states);
  for (size_t i = 0; i < sizeof printed / sizeof *printed; i++) {
    const double value = states[200 * printed[i].output + printed[i].component];
    assert_true(worseError(0, value, printed[i].value, 0) < 1e-3);
  }
  free(states);
  free(problem);
}

static void notANumberIsNoSmallError(void** state) {
  assert_true(isinf(worseError(worseError(0, NAN, 1, 1), 1, 1, 1)));
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(jacobiansAreDerivatives),
                                     cmocka_unit_test(preconditionersInvertWhatTheyClaim),
                                     cmocka_unit_test(diurnalAgreesWithSundialsExample),
                                     cmocka_unit_test(notANumberIsNoSmallError)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
