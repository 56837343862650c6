/* The real clock agrees with the system's from the first visit on, however loaded the machine. */
#include <errno.h>
#include <fenv.h>

#include "fixture.h"

#ifdef _WIN32
#include <windows.h>
static double now(void) {
  LARGE_INTEGER count;
  LARGE_INTEGER rate;
  QueryPerformanceCounter(&count);
  QueryPerformanceFrequency(&rate);
  return (double)count.QuadPart / (double)rate.QuadPart;
}
static void nap(void) { Sleep(200); }
#else
#include <time.h>
static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}
static void nap(void) { nanosleep(&(struct timespec){0, 200000000}, NULL); }
#endif

/* A visit lasts no less than what it holds, and no more than what holds it. */
static void isBracketed(double delay) {
  const double before = now();
  SUNTimer_Start(11);
  const double begin = now();
  while (now() < begin + delay) {
    if (delay > 0.5) nap();
  }
  const double end = now();
  const double seconds = SUNTimer_Stop(11);
  const double after = now();
  CHECK_NEAR(seconds, (end - begin + after - before) / 2,
             (after - before - end + begin) / 2 + 1e-3 * seconds + 2e-5);
}

static void countsOnlyCpuTime(void) {
  SUNDIALS_TIMED_FUNCTION(11, nap());
  CHECK(TimerSum(11) < 0.1 && look()->wall_seconds > 0.19);
  SUNTimer_Start(12);
  for (const double limit = now() + 100; SUNTimer_Seconds(12) < 0.02;) REQUIRE(now() < limit);
  CHECK(SUNTimer_Stop(12) >= 0.02);
}

static void leavesNoTrace(void) {
  Toy toy = {.h = 1};
  FILE* sink = fopen("clock-report.txt", "w");
  REQUIRE(sink);
  feclearexcept(FE_ALL_EXCEPT);
  errno = EDOM;
  SUNTimer_SetValue("error", NAN);
  SUNDIALS_TIMED_FUNCTION(SUNTimer_Register("name"), toySolve(&toy, 1000));
  CHECK_EQUAL(SUNTimer_Print(sink), SUNTIMER_SUCCESS);
  CHECK_EQUAL(SUNTimer_Write("no such folder/run.json"), SUNTIMER_ERR_WRITE);
  CHECK(errno == EDOM && !fetestexcept(FE_ALL_EXCEPT & ~FE_INEXACT));
  fclose(sink);
  CHECK_EQUAL(nodeAt(look(), "name/Solve/FEVAL").calls, 1000);
}

/* The argument is the clock that this run must have, or "auto". */
int main(int argc, char** argv) {
  REQUIRE(argc == 2);
  if (strcmp(argv[1], "cpu") == 0) {
    countsOnlyCpuTime();
  } else {
    const double delays[] = {1e-4, 1e-3, 0.02, 1, 1e-3};
    for (int i = 0; i < 5; i++) isBracketed(delays[i]);
  }
  leavesNoTrace();
  const char* clock = sunTimerFactText(&look()->meta, "clock");
  printf("clock: %s\n", clock);
  if (strcmp(argv[1], "auto") != 0) CHECK_HAS(clock, argv[1]);
#if defined(__aarch64__)
  if (strcmp(argv[1], "auto") == 0) CHECK_HAS(clock, "cntvct");
#endif
  CHECK(look()->tick_seconds > 0);
  forget();
  return checkResult();
}
