/* CVODE follows a pollutant that spreads and decays in layered ground. Each rank has some layers.
 *
 * As it is, the program has GMRES with no preconditioner. With --tuned it has SUNDIALS' BBD
 * preconditioner, on a function that does not communicate, with the bandwidths that did best: it
 * keeps the strong coupling along each layer. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include <cvode/cvode.h>
#include <cvode/cvode_bbdpre.h>
#include <nvector/nvector_parallel.h>
#include <sunlinsol/sunlinsol_spgmr.h>

enum { WIDTH = 48, LAYERS = 48, CELLS = WIDTH * LAYERS, OUTPUTS = 10 };
static const double end_time = 2, flow = 20, most_decay = 40, half_saturation = 0.3;

typedef struct {
  int rank, ranks;
  double along[LAYERS], across;      /* diffusion over the square of a cell's size */
  double above[WIDTH], below[WIDTH]; /* the neighbours' nearest layers */
} Ground;

static int exchange(sunindextype count, double t, N_Vector state, void* data) {
  (void)count, (void)t;
  Ground* ground = data;
  const double *top = NV_DATA_P(state), *bottom = top + CELLS - WIDTH;
  const int upper = ground->rank > 0 ? ground->rank - 1 : MPI_PROC_NULL;
  const int lower = ground->rank < ground->ranks - 1 ? ground->rank + 1 : MPI_PROC_NULL;
  MPI_Sendrecv(top, WIDTH, MPI_DOUBLE, upper, 0, ground->below, WIDTH, MPI_DOUBLE, lower, 0,
               MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  MPI_Sendrecv(bottom, WIDTH, MPI_DOUBLE, lower, 0, ground->above, WIDTH, MPI_DOUBLE, upper, 0,
               MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  return 0;
}

static int localSlope(sunindextype count, double t, N_Vector state, N_Vector slope, void* data) {
  (void)count;
  const Ground* ground = data;
  const double* c = NV_DATA_P(state);
  const double inflow = 1 + 0.8 * sin(6 * t);
  for (int layer = 0; layer < LAYERS; layer++) {
    for (int x = 0; x < WIDTH; x++) {
      const int i = layer * WIDTH + x;
      const double left = x > 0 ? c[i - 1] : inflow, right = x < WIDTH - 1 ? c[i + 1] : c[i];
      const double up = layer > 0 ? c[i - WIDTH] : ground->above[x];
      const double down = layer < LAYERS - 1 ? c[i + WIDTH] : ground->below[x];
      NV_Ith_P(slope, i) = ground->along[layer] * (left - 2 * c[i] + right) + flow * (left - c[i]) +
                           ground->across * (up - 2 * c[i] + down) -
                           most_decay * c[i] / (half_saturation + fabs(c[i]));
    }
  }
  return 0;
}

static int slopeOf(double t, N_Vector state, N_Vector slope, void* data) {
  exchange(CELLS, t, state, data);
  return localSlope(CELLS, t, state, slope, data);
}

int main(int argc, char** argv) {
  MPI_Init(&argc, &argv);
  const int is_tuned = argc > 1 && strcmp(argv[1], "--tuned") == 0;
  Ground ground = {.across = 150};
  MPI_Comm_rank(MPI_COMM_WORLD, &ground.rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ground.ranks);
  for (int layer = 0; layer < LAYERS; layer++)
    ground.along[layer] = 2e3 * pow(10, sin(0.4 * (ground.rank * LAYERS + layer)));

  SUNContext context = NULL;
  SUNContext_Create(MPI_COMM_WORLD, &context);
  N_Vector c = N_VNew_Parallel(MPI_COMM_WORLD, CELLS, (sunindextype)CELLS * ground.ranks, context);
  N_VConst(0, c);
  void* mem = CVodeCreate(CV_BDF, context);
  CVodeInit(mem, slopeOf, 0, c);
  CVodeSetUserData(mem, &ground);
  CVodeSStolerances(mem, 1e-5, 1e-7);
  CVodeSetMaxNumSteps(mem, -1);
  const int side = is_tuned ? SUN_PREC_LEFT : SUN_PREC_NONE;
  CVodeSetLinearSolver(mem, SUNLinSol_SPGMR(c, side, 0, context), NULL);
  if (is_tuned) CVBBDPrecInit(mem, CELLS, WIDTH, WIDTH, 1, 1, 0, localSlope, exchange);
  double t = 0;
  for (int i = 1; i <= OUTPUTS; i++) {
    if (CVode(mem, end_time * i / OUTPUTS, c, &t, CV_NORMAL) < 0) MPI_Abort(MPI_COMM_WORLD, 1);
  }
  const double held = N_VL1Norm(c);
  if (ground.rank == 0) printf("pollutant in the ground %.4f\n", held);
  CVodeFree(&mem);
  MPI_Finalize();
  return 0;
}
