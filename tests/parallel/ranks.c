/* Solves on MPI ranks, for test_mpi.py. Rank r solves r + 1 times. The argument says what else:
 *
 *   serial   never calls MPI_Init
 *   late     writes after MPI_Finalize
 *   early    rank 1 has ended before the others begin
 *   all      calls SUNTimer_WriteAll in right and wrong ways */
#include <time.h>
#include <unistd.h>

#include <sundials/sundials_timer_mpi.h>

#include "decay.h"

/* Even and odd ranks register their timers in opposite orders, and each rank has one of its own. */
static void work(int rank) {
  static Decay decay;
  char own[32];
  snprintf(own, sizeof own, "only %d", rank);
  if (rank % 2) SUNTimer_Register(own);
  const int shared = SUNTimer_Register("shared");
  SUNDIALS_TIMED_FUNCTION(SUNTimer_Register(own), SUNDIALS_TIMED_FUNCTION(shared, (void)0));
  SUNDIALS_TIMED_FUNCTION(shared, decaySolve(&decay, rank + 1));
  decayPrint(&decay);
}

static void awaitFile(const char* path) {
  const struct timespec pause = {0, 10000000};
  for (int i = 0; access(path, F_OK) != 0; i++) {
    REQUIRE(i < 12000);
    nanosleep(&pause, NULL);
  }
}

/* A receive for any message is open meanwhile, and must get the program's own. */
static void writeGrid(int size) {
  int sizes[3] = {0, 0, 0}, periodic[3] = {1, 0, 1}, rank = 0, got = -1;
  MPI_Comm grid;
  MPI_Request request;
  MPI_Dims_create(size, 3, sizes);
  MPI_Cart_create(MPI_COMM_WORLD, 3, sizes, periodic, 0, &grid);
  MPI_Comm_rank(grid, &rank);
  MPI_Irecv(&got, 1, MPI_INT, MPI_ANY_SOURCE, MPI_ANY_TAG, grid, &request);
  CHECK_EQUAL(SUNTimer_WriteAll(grid, "all.cubex"), SUNTIMER_SUCCESS);
  MPI_Send(&rank, 1, MPI_INT, (rank + 1) % size, 0, grid);
  MPI_Wait(&request, MPI_STATUS_IGNORE);
  CHECK_EQUAL(got, (rank + size - 1) % size);
  MPI_Comm_free(&grid);
}

static void writeHalves(int rank) {
  MPI_Comm half, between;
  MPI_Comm_split(MPI_COMM_WORLD, rank % 2, rank, &half);
  CHECK_EQUAL(SUNTimer_WriteAll(half, rank % 2 ? "odd.json" : "even.json"), SUNTIMER_SUCCESS);
  MPI_Intercomm_create(half, 0, MPI_COMM_WORLD, 1 - rank % 2, 0, &between);
  CHECK_EQUAL(SUNTimer_WriteAll(between, "stdout"), SUNTIMER_ERR_ARGUMENT);
  MPI_Comm_free(&between);
  MPI_Comm_free(&half);
}

static void writeAll(int rank, int size) {
  CHECK_EQUAL(SUNTimer_WriteAll(MPI_COMM_WORLD, "no folder/all.json"), SUNTIMER_ERR_WRITE);
  CHECK_EQUAL(SUNTimer_WriteAll(MPI_COMM_WORLD, "all.pdf"), SUNTIMER_ERR_FORMAT);
  CHECK_EQUAL(SUNTimer_WriteAll(MPI_COMM_NULL, "stdout"), SUNTIMER_ERR_ARGUMENT);
  CHECK_EQUAL(SUNTimer_WriteAll(MPI_COMM_WORLD, rank ? NULL : "all.json"), SUNTIMER_SUCCESS);
  CHECK_EQUAL(SUNTimer_WriteAll(MPI_COMM_WORLD, "stderr"), SUNTIMER_SUCCESS);
  writeGrid(size);
  writeHalves(rank);
}

int main(int argc, char** argv) {
  int rank = 0, size = 1;
  REQUIRE(argc == 2);
  const char* mode = argv[1];
  CHECK_EQUAL(SUNTimer_WriteAll(MPI_COMM_WORLD, "never.json"), SUNTIMER_ERR_MPI);
  if (strcmp(mode, "serial") == 0) {
    work(0);
    return checkResult();
  }

  MPI_Init(NULL, NULL);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  if (strcmp(mode, "early") == 0) {
    MPI_Finalize();
    if (rank != 1) awaitFile("run.1.json");
    if (rank != 1) work(rank);
    if (rank == 1) SUNDIALS_TIMED_FUNCTION(11, exit(checkResult()));
    return checkResult();
  }
  work(rank);
  if (strcmp(mode, "all") == 0) writeAll(rank, size);
  MPI_Finalize();
  CHECK_EQUAL(SUNTimer_WriteAll(MPI_COMM_WORLD, "never.json"), SUNTIMER_ERR_MPI);
  if (strcmp(mode, "late") == 0 && rank == 0) CHECK_EQUAL(SUNTimer_Write("late.json"), 0);
  return checkResult();
}
