// The MPI header as C++, with instrumentation off: it compiles, links and does nothing.
#include <sundials/sundials_timer_mpi.h>

int main() {
  MPI_Init(nullptr, nullptr);
  const int status = SUNTimer_WriteAll(MPI_COMM_WORLD, "never.json");
  MPI_Finalize();
  return status != SUNTIMER_ERR_OFF;
}
