/* The heat equation, solved well or badly: heat good|failing|stopping|inaccurate|costly.
 * Like many a driver, it exits with 0 whatever CVode returns. */
#include <math.h>
#include <string.h>
#include <time.h>

#include <cvode/cvode.h>
#include <nvector/nvector_serial.h>
#include <sundials/sundials_timer.h>
#include <suntimer/choice.h>

#ifndef SUN_COMM_NULL
#define SUN_COMM_NULL NULL /* SUNDIALS 6 */
#endif

enum { SIZE = 20 };
static const char* mode = "";

static int is(const char* name) { return strcmp(mode, name) == 0; }

static int diffuse(sunrealtype t, N_Vector y, N_Vector rate, void* data) {
  (void)data;
  for (int i = 0; i < SIZE; i++) {
    NV_Ith_S(rate, i) = (i > 0 ? NV_Ith_S(y, i - 1) : 0) - 2 * NV_Ith_S(y, i) +
                        (i < SIZE - 1 ? NV_Ith_S(y, i + 1) : 0);
  }
  return is("failing") && t > 1 ? -1 : 0;
}

static int costlyProduct(N_Vector v, N_Vector product, sunrealtype t, N_Vector y, N_Vector rate,
                         void* data, N_Vector work) {
  (void)y, (void)rate, (void)work;
  for (clock_t end = clock() + CLOCKS_PER_SEC / 500; clock() < end;) continue;
  return diffuse(t, v, product, data);
}

int main(int argc, char** argv) {
  const double angle = acos(-1) / (SIZE + 1), end = 100;
  if (argc > 1) mode = argv[1];
  SUNContext context = NULL;
  SUNContext_Create(SUN_COMM_NULL, &context);
  N_Vector y = N_VNew_Serial(SIZE, context);
  for (int i = 0; i < SIZE; i++) NV_Ith_S(y, i) = sin(angle * (i + 1));
  void* cvode = CVodeCreate(CV_BDF, context);
  SUNTimerChoice choice = SUNTimerChoice_Create(y);
  if (is("costly")) SUNTimerChoice_SetJacTimes(choice, NULL, costlyProduct);
  int failed = CVodeInit(cvode, diffuse, 0, y) ||
               CVodeSStolerances(cvode, is("inaccurate") ? 0.5 : 1e-5, 1e-7) ||
               CVodeSetMaxNumSteps(cvode, is("stopping") ? 3 : 5000) ||
               SUNTimerChoice_AttachCVode(choice, cvode, "spgmr+none");
  if (!failed) {
    sunrealtype t = 0;
    CVode(cvode, end, y, &t, CV_NORMAL);
    const double exact = sin(angle) * exp((2 * cos(angle) - 2) * (double)t);
    SUNTimer_SetValue("error", fabs((double)NV_Ith_S(y, 0) / exact - 1));
  }
  CVodeFree(&cvode);
  SUNTimerChoice_Free(&choice);
  N_VDestroy(y);
  SUNContext_Free(&context);
  return failed;
}
