/* CVODE with GMRES and the BBD preconditioner on a grid of MPI ranks, and one report for all.
 *
 *   mpirun -n 4 reaction_mpi [TARGET [bbd|none]]     TARGET: stdout, run.json, run.cubex, ...
 *
 * The problem is u' = D laplace(u) - u^3 + s on the periodic unit square, by central differences.
 * Each rank holds SIDE x SIDE points. The source s makes (2 + sin t) shape(x, y) the exact solution
 * of the discrete system, so the error is known. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include <cvode/cvode.h>
#include <cvode/cvode_bbdpre.h>
#include <nvector/nvector_parallel.h>
#include <sundials/sundials_timer_mpi.h>
#include <sunlinsol/sunlinsol_spgmr.h>

#define DIFFUSION 0.05
#define END_TIME 10.0

enum { SIDE = 16, POINTS = SIDE * SIDE, WIDE = SIDE + 2 };

/* A rank's points are [1..SIDE][1..SIDE]. Around them lie copies of its neighbours'. */
typedef struct {
  MPI_Comm grid;
  double weight[2]; /* D / h^2 along each axis */
  double shape[WIDE][WIDE], u[WIDE][WIDE];
  int halo_timer;
} Block;

static void check(int flag, const char* what) {
  if (flag >= 0) return;
  fprintf(stderr, "reaction_mpi: %s failed with %d\n", what, flag);
  MPI_Abort(MPI_COMM_WORLD, 1);
}

static void setUp(Block* block) {
  const double turn = 2 * acos(-1);
  int size = 0, sizes[2] = {0, 0}, periodic[2] = {1, 1}, coords[2];
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  MPI_Dims_create(size, 2, sizes);
  MPI_Cart_create(MPI_COMM_WORLD, 2, sizes, periodic, 0, &block->grid);
  MPI_Cart_get(block->grid, 2, sizes, periodic, coords);
  for (int axis = 0; axis < 2; axis++) block->weight[axis] = DIFFUSION * pow(sizes[axis] * SIDE, 2);
  for (int i = 0; i < WIDE; i++) {
    for (int j = 0; j < WIDE; j++) {
      const double x = (coords[0] + (double)i / SIDE) / sizes[0];
      const double y = (coords[1] + (double)j / SIDE) / sizes[1];
      block->shape[i][j] = exp(sin(turn * x) * cos(turn * y));
    }
  }
  block->halo_timer = SUNTimer_Register("halo exchange");
}

static double* pointOf(Block* block, int axis, int layer, int along) {
  return axis == 0 ? &block->u[layer][along + 1] : &block->u[along + 1][layer];
}

static void exchange(Block* block) {
  for (int axis = 0; axis < 2; axis++) {
    for (int up = 0; up < 2; up++) {
      double edge[SIDE];
      int from = 0, to = 0;
      MPI_Cart_shift(block->grid, axis, up ? 1 : -1, &from, &to);
      for (int k = 0; k < SIDE; k++) edge[k] = *pointOf(block, axis, up ? SIDE : 1, k);
      MPI_Sendrecv_replace(edge, SIDE, MPI_DOUBLE, to, 0, from, 0, block->grid, MPI_STATUS_IGNORE);
      for (int k = 0; k < SIDE; k++) *pointOf(block, axis, up ? 0 : SIDE + 1, k) = edge[k];
    }
  }
}

static void load(Block* block, N_Vector y) {
  const sunrealtype* values = N_VGetArrayPointer(y);
  for (int k = 0; k < POINTS; k++) block->u[k / SIDE + 1][k % SIDE + 1] = values[k];
}

static double diffusion(const Block* block, double (*field)[WIDE], int i, int j) {
  return block->weight[0] * (field[i - 1][j] - 2 * field[i][j] + field[i + 1][j]) +
         block->weight[1] * (field[i][j - 1] - 2 * field[i][j] + field[i][j + 1]);
}

/* The right-hand side with the neighbours' points as last received. BBD differentiates this. */
static int localRhs(sunindextype count, sunrealtype t, N_Vector y, N_Vector slope, void* data) {
  Block* block = data;
  sunrealtype* out = N_VGetArrayPointer(slope);
  const double scale = 2 + sin(t), rate = cos(t);
  load(block, y);
  for (int k = 0; k < count; k++) {
    const int i = k / SIDE + 1, j = k % SIDE + 1;
    const double u = block->u[i][j], exact = scale * block->shape[i][j];
    const double source = rate * block->shape[i][j] - scale * diffusion(block, block->shape, i, j) +
                          exact * exact * exact;
    out[k] = diffusion(block, block->u, i, j) - u * u * u + source;
  }
  return 0;
}

static int rhs(sunrealtype t, N_Vector y, N_Vector slope, void* data) {
  Block* block = data;
  load(block, y);
  SUNDIALS_TIMED_FUNCTION(block->halo_timer, exchange(block));
  return localRhs(POINTS, t, y, slope, data);
}

static void setExact(const Block* block, double t, N_Vector y) {
  sunrealtype* values = N_VGetArrayPointer(y);
  for (int k = 0; k < POINTS; k++) {
    values[k] = (2 + sin(t)) * block->shape[k / SIDE + 1][k % SIDE + 1];
  }
}

/* Returns the largest error at the end time. */
static double solve(Block* block, int precondition) {
  SUNContext context = NULL;
  sunrealtype t = 0;
  int size = 0;
  MPI_Comm_size(block->grid, &size);
  /* A context needs a communicator only for SUNDIALS' own logger and profiler. */
#if SUNDIALS_VERSION_MAJOR >= 7
  check(SUNContext_Create(SUN_COMM_NULL, &context), "SUNContext_Create");
#else
  check(SUNContext_Create(NULL, &context), "SUNContext_Create");
#endif
  N_Vector y = N_VNew_Parallel(block->grid, POINTS, (sunindextype)size * POINTS, context);
  N_Vector exact = N_VClone(y);
  setExact(block, 0, y);
  setExact(block, END_TIME, exact);

  void* cvode = CVodeCreate(CV_BDF, context);
  SUNLinearSolver gmres =
      SUNLinSol_SPGMR(y, precondition ? SUN_PREC_LEFT : SUN_PREC_NONE, 10, context);
  check(CVodeInit(cvode, rhs, 0, y), "CVodeInit");
  check(CVodeSetUserData(cvode, block), "CVodeSetUserData");
  check(CVodeSetMaxNumSteps(cvode, 100000), "CVodeSetMaxNumSteps");
  check(CVodeSStolerances(cvode, 1e-6, 1e-8), "CVodeSStolerances");
  check(CVodeSetLinearSolver(cvode, gmres, NULL), "CVodeSetLinearSolver");
  if (precondition) {
    check(CVBBDPrecInit(cvode, POINTS, SIDE, SIDE, SIDE, SIDE, 0, localRhs, NULL), "CVBBDPrecInit");
  }
  check(CVode(cvode, END_TIME, y, &t, CV_NORMAL), "CVode");

  N_VLinearSum(1, y, -1, exact, y);
  const double error = N_VMaxNorm(y);
  CVodeFree(&cvode);
  SUNLinSolFree(gmres);
  N_VDestroy(exact);
  N_VDestroy(y);
  SUNContext_Free(&context);
  return error;
}

int main(int argc, char** argv) {
  static Block block;
  MPI_Init(&argc, &argv);
  const char* target = argc > 1 ? argv[1] : "stdout";
  const char* preconditioner = argc > 2 ? argv[2] : "bbd";
  int rank = 0, status = 2;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);

  if (argc <= 3 && (strcmp(preconditioner, "bbd") == 0 || strcmp(preconditioner, "none") == 0)) {
    setUp(&block);
    const double error = solve(&block, strcmp(preconditioner, "bbd") == 0);
    if (rank == 0) printf("Largest error at t = %g: %.2g\n", END_TIME, error);
    SUNTimer_SetValue("error", error);
    const int written = SUNTimer_WriteAll(block.grid, target);
    status = written != SUNTIMER_SUCCESS && written != SUNTIMER_ERR_OFF;
    MPI_Comm_free(&block.grid);
  } else if (rank == 0) {
    fputs("Usage: mpirun -n 4 reaction_mpi [stdout|FILE.json|FILE.cubex [bbd|none]]\n", stderr);
  }
  MPI_Finalize();
  return status;
}
