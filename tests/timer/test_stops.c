/* A snapshot says in which call the thread stands, at which simulated time, and for how long. */
#include "fixture.h"
#include "profile/merge.h"
#include "record/recorder.h"

static sunTimerProfile* taken;
static int is_killed;

static int waitInFourthCall(Toy* toy) {
  if (toy->steps != 3) return 0;
  pass(5000);
  sunTimerRecordersEnd();
  taken = sunTimerSnapshotAtEnd(is_killed);
  return 0;
}

static sunTimerProfile* stoppedInCall(int killed) {
  Toy toy = {.h = 0.5, .callback = waitInFourthCall};
  is_killed = killed;
  toySolve(&toy, 5);
  REQUIRE(taken);
  return taken;
}

static int isTicks(double seconds, double least, double most) {
  return seconds >= (least - 0.5) * TICK && seconds <= (most + 0.5) * TICK;
}

static void insideCall(void) {
  for (int killed = 0; killed < 2; killed++) {
    sunTimerProfile* profile = stoppedInCall(killed);
    const sunTimerStop stop = profile->stopped;
    CHECK_HAS(stop.within, "FEVAL");
    CHECK(stop.solver == 0 && stop.t == 1.5 && stop.h == 0.5 && isnan(stop.end));
    CHECK(isTicks(stop.seconds, 5000, 5010) && isTicks(stop.step_seconds, 5000, 5011));
    CHECK_EQUAL(stop.by_exit, !killed);
    sunTimerProfileFree(profile);
  }
}

static int solveInside(Toy* outer) {
  Toy inner = {.t = 100, .h = 2, .method = "inner", .callback = waitInFourthCall};
  return outer->steps == 1 ? toySolve(&inner, 5) : 0;
}

static void innermostSolver(void) {
  toySolve(&(Toy){.h = 0.5, .callback = solveInside}, 2);
  CHECK_HAS(taken->solvers[taken->stopped.solver].method, "inner");
  CHECK(taken->stopped.t == 106 && taken->stopped.h == 2);
  sunTimerProfileFree(taken);
}

static sunTimerProfile* killedAfterPause(long long ticks) {
  toySolve(&(Toy){.h = 0.25}, 4);
  pass(ticks);
  return sunTimerSnapshotAtEnd(1);
}

static void betweenCalls(void) {
  sunTimerProfile* killed = killedAfterPause(700);
  CHECK(!killed->stopped.within && killed->stopped.t == 1 && killed->stopped.h == 0.25);
  CHECK(isTicks(killed->stopped.step_seconds, 700, 700));
  CHECK(!sunTimerStopIsKnown(&look()->stopped));
  sunTimerProfileFree(killed);
}

static void mergeKeepsTheStandstill(void) {
  const sunTimerProfile* parts[4] = {killedAfterPause(900), killedAfterPause(100)};
  sunTimerProfile* merged = sunTimerMerge(parts, 2);
  CHECK(isTicks(merged->stopped.step_seconds, 100, 100));
  sunTimerProfileFree(merged);
  parts[2] = stoppedInCall(1);
  parts[3] = killedAfterPause(1);
  merged = sunTimerMerge(parts, 4);
  CHECK_HAS(merged->stopped.within, "FEVAL");
  sunTimerProfileFree(merged);
  for (int i = 0; i < 4; i++) sunTimerProfileFree((sunTimerProfile*)parts[i]);
}

int main(void) {
  static void (*const tests[])(void) = {insideCall, innermostSolver, betweenCalls,
                                        mergeKeepsTheStandstill};
  return runTests(tests, sizeof tests / sizeof *tests);
}
