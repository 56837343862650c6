/* What all problems and their drivers share. */
#include "problem.h"

#include <math.h>

#include <sunmatrix/sunmatrix_band.h>
#include <sunmatrix/sunmatrix_dense.h>
#include <sunmatrix/sunmatrix_sparse.h>

void* problemIntegrator(Problem* problem, N_Vector y) {
  void* cvode = CVodeCreate(CV_BDF, y->sunctx);
  if (!cvode) return NULL;
  problem->start(problem, N_VGetArrayPointer(y));
  if (CVodeInit(cvode, problem->rhs, 0, y) || CVodeSetUserData(cvode, problem) ||
      CVodeSStolerances(cvode, problem->rtol, problem->atol) ||
      CVodeSetMaxNumSteps(cvode, 200000)) {
    CVodeFree(&cvode);
  }
  return cvode;
}

void putEntry(SUNMatrix matrix, sunindextype row, sunindextype column, sunrealtype value) {
  const SUNMatrix_ID kind = SUNMatGetID(matrix);
  if (kind == SUNMATRIX_DENSE) {
    SM_ELEMENT_D(matrix, row, column) = value;
  } else if (kind == SUNMATRIX_BAND) {
    SM_ELEMENT_B(matrix, row, column) = value;
  } else {
    sunindextype* end = SM_INDEXPTRS_S(matrix) + row + 1;
    if (*end == 0) *end = end[-1]; /* the row's first entry */
    SM_INDEXVALS_S(matrix)[*end] = column;
    SM_DATA_S(matrix)[*end] = value;
    ++*end;
  }
}

double worseError(double error, double value, double reference, double small) {
  const double own = fabs(value - reference) / (fabs(reference) + small);
  return isnan(own) ? INFINITY : fmax(error, own);
}
