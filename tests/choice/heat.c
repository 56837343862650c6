/* y' = A y, where A has the rows (1, -2, 1). */
#include "heat.h"

#include <math.h>

#include <sunmatrix/sunmatrix_band.h>
#include <sunmatrix/sunmatrix_dense.h>
#include <sunmatrix/sunmatrix_sparse.h>

void heatExact(sunrealtype t, N_Vector y) {
  N_VConst(0, y);
  for (int mode = 1; mode <= HEAT_POINTS; mode += 3) {
    const double angle = acos(-1) * mode / (HEAT_POINTS + 1);
    for (int i = 0; i < HEAT_POINTS; i++) {
      N_VGetArrayPointer(y)[i] += exp((2 * cos(angle) - 2) * t) * sin(angle * (i + 1));
    }
  }
}

void heatApply(sunrealtype shift, sunrealtype scale, N_Vector v, N_Vector result) {
  const sunrealtype* x = N_VGetArrayPointer(v);
  for (int i = 0; i < HEAT_POINTS; i++) {
    const sunrealtype around = (i ? x[i - 1] : 0) + (i < HEAT_POINTS - 1 ? x[i + 1] : 0);
    N_VGetArrayPointer(result)[i] = shift * x[i] + scale * (around - 2 * x[i]);
  }
}

int heatMatrix(sunrealtype shift, sunrealtype scale, SUNMatrix matrix, Seen* seen) {
  sunindextype count = 0;
  seen->jacobians++;
  seen->kind = SUNMatGetID(matrix);
  for (int j = 0; j < HEAT_POINTS; j++) {
    for (int i = j ? j - 1 : 0; i <= j + 1 && i < HEAT_POINTS; i++) {
      const sunrealtype value = i == j ? shift - 2 * scale : scale;
      if (seen->kind == SUNMATRIX_DENSE) SM_ELEMENT_D(matrix, i, j) = value;
      if (seen->kind == SUNMATRIX_BAND) SM_ELEMENT_B(matrix, i, j) = value;
      if (seen->kind != SUNMATRIX_SPARSE) continue;
      SM_INDEXVALS_S(matrix)[count] = i;
      SM_DATA_S(matrix)[count] = value;
      SM_INDEXPTRS_S(matrix)[j + 1] = ++count;
    }
  }
  return 0;
}

int heatPrecondition(sunrealtype shift, sunrealtype scale, N_Vector r, N_Vector z, Seen* seen) {
  seen->pre_solves++;
  N_VScale(1 / (shift - 2 * scale), r, z);
  return 0;
}

int heatRate(sunrealtype t, N_Vector y, N_Vector rate, void* seen) {
  ((Seen*)seen)->rates++;
  heatApply(0, 1, y, rate);
  return 0;
}

static int jacobian(sunrealtype t, N_Vector y, N_Vector rate, SUNMatrix matrix, void* seen,
                    N_Vector work1, N_Vector work2, N_Vector work3) {
  return heatMatrix(0, 1, matrix, seen);
}

static int timesSetup(sunrealtype t, N_Vector y, N_Vector rate, void* seen) {
  ((Seen*)seen)->times_setups++;
  return 0;
}

static int times(N_Vector v, N_Vector product, sunrealtype t, N_Vector y, N_Vector rate, void* seen,
                 N_Vector work) {
  ((Seen*)seen)->times++;
  heatApply(0, 1, v, product);
  return 0;
}

static int preSetup(sunrealtype t, N_Vector y, N_Vector rate, sunbooleantype may_reuse,
                    sunbooleantype* fresh, sunrealtype gamma, void* seen) {
  ((Seen*)seen)->pre_setups++;
  *fresh = SUNTRUE;
  return 0;
}

static int preSolve(sunrealtype t, N_Vector y, N_Vector rate, N_Vector r, N_Vector z,
                    sunrealtype gamma, sunrealtype delta, int side, void* seen) {
  ((Seen*)seen)->sides |= side;
  return heatPrecondition(1, -gamma, r, z, seen);
}

void heatOfferOde(SUNTimerChoice choice) {
  SUNTimerChoice_SetJacobian(choice, SUNMATRIX_DENSE, jacobian);
  SUNTimerChoice_SetJacobian(choice, SUNMATRIX_BAND, jacobian);
  SUNTimerChoice_SetJacobian(choice, SUNMATRIX_SPARSE, jacobian);
  SUNTimerChoice_SetJacTimes(choice, timesSetup, times);
  SUNTimerChoice_SetPreconditioner(choice, preSetup, preSolve);
}
