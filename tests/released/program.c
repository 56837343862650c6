/* A program that knows only the first release's declarations, on today's libraries. */
#include <cvode/cvode.h>
#include <nvector/nvector_serial.h>
#include <sunnonlinsol/sunnonlinsol_fixedpoint.h>

#include "../timer/check.h"
#include "first_release.h"

static int own_timer;
static long long calls;

static int decay(sunrealtype t, N_Vector y, N_Vector slope, void* data) {
  (void)t, (void)data;
  SUNTimer_Start(own_timer);
  N_VScale(-1, y, slope);
  CHECK(SUNTimer_Stop(own_timer) >= 0);
  calls++;
  return 0;
}

static void solve(void) {
  SUNContext context = NULL;
  sunrealtype t = 0;
  REQUIRE(SUNContext_Create(0, &context) == 0);
  N_Vector y = N_VNew_Serial(1, context);
  N_VConst(1, y);
  SUNNonlinearSolver iteration = SUNNonlinSol_FixedPoint(y, 0, context);
  void* cvode = CVodeCreate(CV_ADAMS, context);
  REQUIRE(!CVodeInit(cvode, decay, 0, y) && !CVodeSetNonlinearSolver(cvode, iteration));
  REQUIRE(!CVodeSStolerances(cvode, SUN_RCONST(1e-4), SUN_RCONST(1e-6)));
  CHECK(CVode(cvode, 1, y, &t, CV_NORMAL) == CV_SUCCESS);
  CVodeFree(&cvode);
  SUNNonlinSolFree(iteration);
  N_VDestroy(y);
  SUNContext_Free(&context);
}

static void checkTimers(void) {
  CHECK_EQUAL(SUNTimer_Calls(SUNDIALS_TIMER_FEVAL), calls);
  CHECK_EQUAL(SUNTimer_Calls(own_timer), calls);
  CHECK(SUNTimer_Seconds(SUNDIALS_TIMER_FEVAL) > 0);
  CHECK(SUNTimer_ClassicValue(SUNTimer_Register("CVode")) > 0);
  CHECK(SUNTimer_ClassicSumReset(SUNDIALS_TIMER_FEVAL) > 0);
  CHECK_EQUAL(SUNTimer_ClassicSum(SUNDIALS_TIMER_FEVAL), 0);
  SUNTimer_ClassicPrint();
}

static void checkFile(const char* path) {
  static char text[1 << 16];
  FILE* file = fopen(path, "r");
  REQUIRE(file);
  text[fread(text, 1, sizeof text - 1, file)] = '\0';
  CHECK(fclose(file) == 0 && remove(path) == 0);
  static const char* const parts[] = {"\"rates\"", "\"decay\"", "\"answer\"", "\"point\""};
  for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) CHECK_HAS(text, parts[i]);
}

static int noPeers(void* transport, void* bytes, int count, int peer, int sending) {
  (void)transport, (void)bytes, (void)count, (void)peer, (void)sending;
  return 1;
}

static void checkReports(void) {
  const int size = 1;
  const int place = 0;
  CHECK_EQUAL(SUNTimer_SetLabel("model", "decay"), SUNTIMER_SUCCESS);
  CHECK_EQUAL(SUNTimer_SetValue("answer", 42), SUNTIMER_SUCCESS);
  CHECK_EQUAL(SUNTimer_SetComponentName(-1, "y"), SUNTIMER_ERR_ARGUMENT);
  CHECK_EQUAL(SUNTimer_AddTopology("point", 1, &size, NULL, &place), SUNTIMER_SUCCESS);
  CHECK_EQUAL(SUNTimer_Print(stdout), SUNTIMER_SUCCESS);
  CHECK_EQUAL(SUNTimer_Write("run.unknown"), SUNTIMER_ERR_FORMAT);
  CHECK_EQUAL(SUNTimer_Write("alone.json"), SUNTIMER_SUCCESS);
  checkFile("alone.json");
  CHECK_EQUAL(SUNTimer_WriteGroup(noPeers, NULL, 0, 1, 0, NULL, "group.json"), SUNTIMER_SUCCESS);
  checkFile("group.json");
}

static void checkSwitches(void) {
  SUNTimer_EnableTrace(0);
  CHECK_EQUAL(*SUNTimer_TraceSwitch(), 0);
  SUNTimer_Reset();
  SUNTimer_Enable(0);
  solve();
  CHECK_EQUAL(SUNTimer_Calls(SUNDIALS_TIMER_FEVAL) + SUNTimer_Calls(own_timer), 0);
}

int main(void) {
  own_timer = SUNTimer_Register("rates");
  solve();
  checkTimers();
  checkReports();
  checkSwitches();
  return checkResult();
}
