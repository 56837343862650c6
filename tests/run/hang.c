/* A solve from t = 0 to 10 that runs into trouble at t = 7. The first argument says which:
 *
 *   loop    the function spins for ever
 *   block   the function waits for a byte on standard input, and the solve then ends
 *   crawl   a relay chatters
 *
 * With a second argument it ignores SIGINT. It prints its process id when the trouble begins, and
 * at the end its calls, its steps and the system calls that failed. */
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/epoll.h>
#include <unistd.h>

#include <cvode/cvode.h>
#include <nvector/nvector_serial.h>
#include <sunlinsol/sunlinsol_dense.h>
#include <sunmatrix/sunmatrix_dense.h>

#ifndef SUN_COMM_NULL
#define SUN_COMM_NULL NULL /* SUNDIALS 6 */
#endif

static const char* mode;
static void* cvode;
static long calls, failed_system_calls;

/* Unlike read, epoll_wait fails with EINTR if the process is merely stopped and continued. */
static void waitForInput(void) {
  struct epoll_event event = {.events = EPOLLIN};
  const int waiter = epoll_create1(0);
  epoll_ctl(waiter, EPOLL_CTL_ADD, STDIN_FILENO, &event);
  while (epoll_wait(waiter, &event, 1, -1) < 0) failed_system_calls++;
  close(waiter);
}

static void beginTrouble(void) {
  long steps = 0;
  CVodeGetNumSteps(cvode, &steps);
  printf("pid %d calls %ld steps %ld\n", (int)getpid(), calls, steps);
  fflush(stdout);
  if (!strcmp(mode, "block")) waitForInput();
  for (volatile int spins = !strcmp(mode, "loop"); spins;) continue;
}

static int slope(sunrealtype t, N_Vector state, N_Vector result, void* has_trouble) {
  const sunrealtype* y = N_VGetArrayPointer(state);
  sunrealtype* rate = N_VGetArrayPointer(result);
  calls++;
  if (t >= 7 && !*(int*)has_trouble) {
    *(int*)has_trouble = 1;
    beginTrouble();
  }
  rate[0] = y[1];
  rate[1] = -25 * y[0];
  rate[2] = !strcmp(mode, "crawl") && y[2] >= 7 ? -1 : 1;
  return 0;
}

int main(int argc, char** argv) {
  int has_trouble = 0;
  long steps = 0;
  sunrealtype t = 0;
  SUNContext context = NULL;
  mode = argc > 1 ? argv[1] : "";
  if (argc > 2) signal(SIGINT, SIG_IGN);
  SUNContext_Create(SUN_COMM_NULL, &context);
  N_Vector y = N_VNew_Serial(3, context);
  N_VConst(0, y);
  N_VGetArrayPointer(y)[0] = 1;
  SUNMatrix matrix = SUNDenseMatrix(3, 3, context);
  SUNLinearSolver solver = SUNLinSol_Dense(y, matrix, context);
  cvode = CVodeCreate(CV_BDF, context);
  const int failed = CVodeInit(cvode, slope, 0, y) || CVodeSStolerances(cvode, 1e-9, 1e-11) ||
                     CVodeSetUserData(cvode, &has_trouble) ||
                     CVodeSetLinearSolver(cvode, solver, matrix) ||
                     CVodeSetMaxNumSteps(cvode, -1) || CVode(cvode, 10, y, &t, CV_NORMAL) < 0;
  CVodeGetNumSteps(cvode, &steps);
  printf("calls %ld steps %ld failed %ld\n", calls, steps, failed_system_calls);
  CVodeFree(&cvode);
  SUNLinSolFree(solver);
  SUNMatDestroy(matrix);
  N_VDestroy(y);
  SUNContext_Free(&context);
  return failed;
}
