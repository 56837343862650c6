/* Solves with a vector of the program's own, which has the id that the first argument gives.
 *
 * Its table of operations began as a serial vector's. With "forwarding" as the second argument it
 * answers for its length and array; otherwise those two are left over, and must not be called. */
#include <stdlib.h>
#include <string.h>

#include <cvode/cvode.h>
#include <nvector/nvector_serial.h>
#include <sunnonlinsol/sunnonlinsol_fixedpoint.h>

enum { SIZE = 7, WILD = 5 };
static N_Vector_ID claimed;

/* The content is the address of a serial vector's handle, and nothing more. */
static N_Vector in(N_Vector v) { return *(N_Vector*)v->content; }

static N_Vector around(N_Vector inner, N_Vector operations) {
  N_Vector v = N_VNewEmpty(inner->sunctx);
  N_Vector* content = malloc(sizeof(N_Vector));
  if (!v || !content || N_VCopyOps(operations, v)) abort();
  *content = inner;
  v->content = content;
  return v;
}

static void destroy(N_Vector v) {
  N_VDestroy(in(v));
  free(v->content);
  N_VFreeEmpty(v);
}

static N_Vector_ID id(N_Vector v) {
  (void)v;
  return claimed;
}

static void linearSum(sunrealtype a, N_Vector x, sunrealtype b, N_Vector y, N_Vector z) {
  N_VLinearSum(a, in(x), b, in(y), in(z));
}

static N_Vector clone(N_Vector v) { return around(N_VClone(in(v)), v); }
static void fill(sunrealtype c, N_Vector z) { N_VConst(c, in(z)); }
static void divide(N_Vector x, N_Vector y, N_Vector z) { N_VDiv(in(x), in(y), in(z)); }
static void scale(sunrealtype c, N_Vector x, N_Vector z) { N_VScale(c, in(x), in(z)); }
static void absolute(N_Vector x, N_Vector z) { N_VAbs(in(x), in(z)); }
static void invert(N_Vector x, N_Vector z) { N_VInv(in(x), in(z)); }
static void add(N_Vector x, sunrealtype c, N_Vector z) { N_VAddConst(in(x), c, in(z)); }
static sunrealtype maxNorm(N_Vector x) { return N_VMaxNorm(in(x)); }
static sunrealtype norm(N_Vector x, N_Vector w) { return N_VWrmsNorm(in(x), in(w)); }
static sunindextype length(N_Vector x) { return N_VGetLength(in(x)); }
static sunrealtype* array(N_Vector x) { return N_VGetArrayPointer(in(x)); }

static N_Vector create(SUNContext context, int forwarding) {
  N_Vector serial = N_VNew_Serial(SIZE, context), v = around(serial, serial);
  v->ops->nvgetvectorid = id;
  v->ops->nvclone = clone;
  v->ops->nvdestroy = destroy;
  v->ops->nvspace = NULL;
  v->ops->nvlinearsum = linearSum;
  v->ops->nvconst = fill;
  v->ops->nvdiv = divide;
  v->ops->nvscale = scale;
  v->ops->nvabs = absolute;
  v->ops->nvinv = invert;
  v->ops->nvaddconst = add;
  v->ops->nvmaxnorm = maxNorm;
  v->ops->nvwrmsnorm = norm;
  if (forwarding) {
    v->ops->nvgetlength = length;
    v->ops->nvgetarraypointer = array;
  }
  return v;
}

static int rhs(sunrealtype t, N_Vector y, N_Vector slope, void* data) {
  (void)data;
  N_VScale(-1, y, slope);
  array(slope)[WILD] += (sunrealtype)((int)(10 * t) % 2 * 5);
  return 0;
}

int main(int argc, char** argv) {
  SUNContext context = NULL;
  if (argc != 3 || SUNContext_Create(0, &context)) return 2;
  claimed = (N_Vector_ID)strtol(argv[1], NULL, 10);
  N_Vector y = create(context, strcmp(argv[2], "forwarding") == 0);
  N_VConst(1, y);
  sunrealtype t = 0;
  void* mem = CVodeCreate(CV_ADAMS, context);
  SUNNonlinearSolver iteration = SUNNonlinSol_FixedPoint(y, 0, context);
  const int failed = CVodeInit(mem, rhs, 0, y) || CVodeSStolerances(mem, 0, (sunrealtype)1e-3) ||
                     CVodeSetNonlinearSolver(mem, iteration) || CVode(mem, 1, y, &t, CV_NORMAL);
  CVodeFree(&mem);
  SUNNonlinSolFree(iteration);
  N_VDestroy(y);
  SUNContext_Free(&context);
  return failed;
}
