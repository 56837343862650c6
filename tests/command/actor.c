/* A timed program that does what its arguments say: actor [ERROR_OF_RANK_0 [ERROR_OF_OTHERS]]. */
#include <stdlib.h>

#include <sundials/sundials_timer.h>

int main(int argc, char** argv) {
  const char* rank = getenv("OMPI_COMM_WORLD_RANK");
  const int work = SUNTimer_Register("work");
  SUNTimer_Start(work);
  if (argc > 1) SUNTimer_SetValue("error", strtod(argv[rank && *rank != '0' ? argc - 1 : 1], NULL));
  SUNTimer_Stop(work);
  return 0;
}
