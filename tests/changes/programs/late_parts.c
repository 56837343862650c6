/* Solves y' = -p y with IDAS three times, under checkpoints, and makes its quadrature and
 * sensitivity anew for each. Prints the last results, and how many vectors were never freed. */
#include <stdio.h>

#include <idas/idas.h>
#include <nvector/nvector_serial.h>
#include <sunlinsol/sunlinsol_dense.h>
#ifdef DRIVER
#include <suntimer/choice.h>
#endif

enum { SOLVES = 3, STEPS_PER_CHECKPOINT = 10 };

static long vectors;

static N_Vector cloneCounted(N_Vector vector) {
  vectors++;
  return N_VClone_Serial(vector);
}

static N_Vector cloneEmptyCounted(N_Vector vector) {
  vectors++;
  return N_VCloneEmpty_Serial(vector);
}

static void destroyCounted(N_Vector vector) {
  vectors--;
  N_VDestroy_Serial(vector);
}

static int residual(double t, N_Vector y, N_Vector yp, N_Vector r, void* rate) {
  N_VLinearSum(1, yp, *(double*)rate, y, r);
  return 0;
}

static int integrand(double t, N_Vector y, N_Vector yp, N_Vector f, void* rate) {
  N_VScale(1, y, f);
  return 0;
}

int main(void) {
  SUNContext context = NULL;
  SUNContext_Create(0, &context);
  N_Vector like = N_VNew_Serial(1, context);
  like->ops->nvclone = cloneCounted;
  like->ops->nvcloneempty = cloneEmptyCounted;
  like->ops->nvdestroy = destroyCounted;
  N_Vector y = N_VClone(like), yp = N_VClone(like), integral = N_VClone(like);
  N_Vector s = N_VClone(like), sp = N_VClone(like);
  SUNMatrix matrix = SUNDenseMatrix(1, 1, context);
  SUNLinearSolver solver = SUNLinSol_Dense(y, matrix, context);
  const long own_vectors = vectors;
  double rate = 1, t = 0;
  int checkpoints = 0, order = 0;
  void* mem = IDACreate(context);
  N_VConst(1, y);
  N_VConst(-1, yp);
  int flag = IDAInit(mem, residual, 0, y, yp) || IDASetUserData(mem, &rate) ||
             IDASStolerances(mem, 1e-6, 1e-8) || IDASetLinearSolver(mem, solver, matrix);
#ifdef DRIVER
  SUNTimerChoice choice = SUNTimerChoice_Create(y);
  if (SUNTimerChoice_AttachIDA(choice, mem, "own")) return 1;
#endif
  for (int solve = 0; solve < SOLVES && !flag; solve++) {
    IDAAdjFree(mem);
    IDAQuadFree(mem);
    IDASensFree(mem);
    N_VConst(1, y);
    N_VConst(-1, yp);
    N_VConst(0, integral);
    N_VConst(0, s);
    N_VConst(-1, sp);
    flag = IDAReInit(mem, 0, y, yp) || IDAQuadInit(mem, integrand, integral) ||
           IDAQuadSStolerances(mem, 1e-6, 1e-8) || IDASetQuadErrCon(mem, 1) ||
           IDASensInit(mem, 1, IDA_STAGGERED, NULL, &s, &sp) ||
           IDASetSensParams(mem, &rate, NULL, NULL) ||
           IDAAdjInit(mem, STEPS_PER_CHECKPOINT, IDA_HERMITE) ||
           IDASolveF(mem, 1, &t, y, yp, IDA_NORMAL, &checkpoints) ||
           IDAGetQuad(mem, &t, integral) || IDAGetSens(mem, &t, &s) || IDAGetLastOrder(mem, &order);
  }
  IDAFree(&mem);
  printf("{\"integral\":%g,\"sensitivity\":%g,\"order\":%d,\"lost\":%ld}\n", NV_Ith_S(integral, 0),
         NV_Ith_S(s, 0), order, vectors - own_vectors);
  return flag;
}
