/* The habits of programs written for the 2015 patch. Built as C and as C++, with instrumentation
 * on and off. The block of PrintTimings goes to stdout, where test_process.py checks it. */
#include <sundials/sundials_timer.h>

#include "check.h"

#ifdef SUNDIALS_USE_INSTRUMENTATION
enum { ON = 1 };
#ifdef __cplusplus
extern "C" {
#endif
unsigned long long sunTimerTestClock;
#ifdef __cplusplus
}
#endif
static void seconds(double count) { sunTimerTestClock += (unsigned long long)(count * 1048576); }
#else
enum { ON = 0 };
static void seconds(double count) { (void)count; }
#endif

static int returnsFromInside(void) {
  SUNDIALS_TIMED_FUNCTION(11, seconds(2); return 7;);
  return 0;
}

static void leavesEarly(void) {
  int rounds = 0;
  CHECK_EQUAL(returnsFromInside(), 7);
  for (int i = 0; i < 10; i++) {
    SUNDIALS_TIMED_FUNCTION(12, seconds(1); if (i == 1) continue; if (i == 3) break; rounds++);
  }
  seconds(100);
  CHECK_EQUAL(rounds, 2);
  CHECK_EQUAL(TimerSum(11), 2 * ON);
  CHECK_EQUAL(TimerSum(12), 4 * ON);
  CHECK_EQUAL(SUNTimer_Calls(12), 4 * ON);
}

static void takesAnyStatements(int condition) {
  int sum = 0;
  /* clang-format off */
  if (condition) SUNDIALS_TIMED_FUNCTION(13, int a = 1, b = 2; sum = a + b);
  else SUNDIALS_TIMED_FUNCTION(14, sum = -1;);
  /* clang-format on */
  CHECK_EQUAL(sum, condition ? 3 : -1);
  SUNDIALS_TIMED_FUNCTION(15, seconds(1); SUNDIALS_TIMED_FUNCTION(15, seconds(2)));
}

static void startsAndStops(void) {
  TimerStart(20);
  seconds(3);
  CHECK_EQUAL(TimerValue(20), 0);
  CHECK_EQUAL(TimerStop(20), 3 * ON);
  StartTimer(20);
  seconds(1);
  CHECK_EQUAL(StopTimer(20), ON);
  CHECK_EQUAL(TimerValue(20), ON);
  CHECK_EQUAL(TimerSum(20), 4 * ON);
  for (int i = 0; i < SUNDIALS_TIMER_COUNT; i++) TimerSumReset(i);
  CHECK_EQUAL(TimerSum(20), 0);
  CHECK_EQUAL(SUNTimer_Seconds(20), 4 * ON);
}

static void usesTheNewInterface(void) {
  const int sizes[] = {2};
  const int coords[] = {1};
  const int id = SUNTimer_Register("mine");
  CHECK(id >= 0);
  SUNDIALS_TIMED_FUNCTION(id, seconds(1));
  CHECK_EQUAL(SUNTimer_Seconds(id), ON);
  SUNTimer_Reset();
  SUNTimer_Enable(0);
  SUNDIALS_TIMED_FUNCTION(id, seconds(1));
  SUNTimer_Enable(1);
  SUNTimer_EnableTrace(1);
  CHECK_EQUAL(SUNTimer_Calls(id), 0);
  CHECK_EQUAL(SUNTimer_SetLabel("key", "text"), SUNTIMER_SUCCESS);
  CHECK_EQUAL(SUNTimer_SetValue("key", 1), SUNTIMER_SUCCESS);
  CHECK_EQUAL(SUNTimer_SetComponentName(0, "y"), SUNTIMER_SUCCESS);
  CHECK_EQUAL(SUNTimer_AddTopology("line", 1, sizes, NULL, coords), SUNTIMER_SUCCESS);
  CHECK_EQUAL(SUNTimer_Print(NULL), ON ? SUNTIMER_ERR_ARGUMENT : SUNTIMER_ERR_OFF);
  CHECK_EQUAL(SUNTimer_Write(NULL), ON ? SUNTIMER_ERR_ARGUMENT : SUNTIMER_ERR_OFF);
}

int main(void) {
  leavesEarly();
  takesAnyStatements(1);
  takesAnyStatements(0);
  CHECK_EQUAL(TimerSum(15), 6 * ON);
#ifdef __cplusplus
  try {
    SUNDIALS_TIMED_FUNCTION(16, seconds(1); throw 1);
  } catch (int) {
    seconds(5);
  }
  CHECK_EQUAL(TimerSum(16), ON);
#endif
  startsAndStops();
  usesTheNewInterface();
  for (int i = 0; i <= SUNDIALS_TIMER_PRE_SOLVE; i++) SUNDIALS_TIMED_FUNCTION(i, seconds(i + 0.5));
  PrintTimings();
  TimerSumReset(SUNDIALS_TIMER_ATIMES);
  PrintTimers();
  return checkResult();
}
