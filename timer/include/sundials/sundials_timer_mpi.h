/* One report or file for all ranks of an MPI communicator.
 *
 * All that touches MPI is in this header, so it works with the MPI that the program uses, and with
 * a SUNDIALS that was built without one.
 *
 * SPDX-License-Identifier: BSD-3-Clause */
#ifndef SUNDIALS_TIMER_MPI_H
#define SUNDIALS_TIMER_MPI_H

#include <mpi.h>
#include <stdlib.h>

#include <sundials/sundials_timer_group.h>

/* The transport of SUNTimer_WriteAll; not for direct use. */
SUNTIMER_INLINE int sunTimerMpiMove(void* comm, void* bytes, int count, int peer, int sending) {
  MPI_Comm own = *(MPI_Comm*)comm;
  if (sending) return MPI_Send(bytes, count, MPI_BYTE, peer, 0, own) != MPI_SUCCESS;
  return MPI_Recv(bytes, count, MPI_BYTE, peer, 0, own, MPI_STATUS_IGNORE) != MPI_SUCCESS;
}

/* Gathers the profiles of all ranks, and has rank 0 write them to its `target`: a .json, .cubex or
 * .txt path, "stdout" or "stderr". Collective; every rank gets the same status. A Cartesian
 * communicator gives its topology. Messages go through a copy of `comm`, so none can meet one of
 * the program's. Before MPI_Init and after MPI_Finalize it returns SUNTIMER_ERR_MPI. */
SUNTIMER_INLINE int SUNTimer_WriteAll(MPI_Comm comm, const char* target) {
  int started = 0, ended = 0, inter = 0, kind = MPI_UNDEFINED;
  int rank = 0, size = 0, ndims = 0, status = SUNTIMER_SUCCESS;
  int* grid = NULL;
  MPI_Comm own = MPI_COMM_NULL;

  MPI_Initialized(&started);
  MPI_Finalized(&ended);
  if (!started || ended) return SUNTIMER_ERR_MPI;
  if (comm == MPI_COMM_NULL) return SUNTIMER_ERR_ARGUMENT;
  if (MPI_Comm_test_inter(comm, &inter) != MPI_SUCCESS) return SUNTIMER_ERR_MPI;
  if (inter) return SUNTIMER_ERR_ARGUMENT;
  if (MPI_Comm_dup(comm, &own) != MPI_SUCCESS) return SUNTIMER_ERR_MPI;

  MPI_Comm_rank(own, &rank);
  MPI_Comm_size(own, &size);
  MPI_Topo_test(own, &kind);
  if (kind == MPI_CART) MPI_Cartdim_get(own, &ndims);
  if (ndims > 0) grid = (int*)calloc((size_t)ndims, 3 * sizeof(int));
  if (grid) MPI_Cart_get(own, ndims, grid, grid + ndims, grid + ndims + ndims);
  status = SUNTimer_WriteGroup(sunTimerMpiMove, &own, rank, size, ndims, grid, target);
  free(grid);
  MPI_Comm_free(&own);
  return status;
}

#endif
