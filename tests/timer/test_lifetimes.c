/* Threads and child processes that begin and end, on the fake clock. */
#include <pthread.h>
#include <setjmp.h>
#include <sys/wait.h>
#include <unistd.h>

#include "fixture.h"

static jmp_buf escape;

static int jumps(Toy* toy) {
  if (toy->evaluations == 3) longjmp(escape, 1);
  return 0;
}

static void* jumpAndGoOn(void* toy) {
  if (!setjmp(escape)) toySolve(toy, 5);
  pass(1000);
  return NULL;
}

static void threadEndsAfterAJump(void) {
  pthread_t thread;
  Toy toy = {.h = 1, .callback = jumps};
  REQUIRE(!pthread_create(&thread, NULL, jumpAndGoOn, &toy) && !pthread_join(thread, NULL));
  CHECK_EQUAL(nodeAt(look(), "Solve").seconds / TICK, 2 * ATTEMPT_TICKS + 1);
  CHECK_EQUAL(sunTimerFactValue(&look()->warnings, "abandoned visits: Solve"), 1);
}

static void mainThreadComesLast(void) {
  SUNDIALS_TIMED_FUNCTION(11, pass(7));
  const sunTimerProfile* profile = look();
  REQUIRE(profile->location_count == 2);
  CHECK(profile->locations[0].nodes[0].seconds < profile->wall_seconds);
  CHECK_EQUAL(profile->locations[1].nodes[0].seconds, profile->wall_seconds);
}

static void forkAfterAReset(void) {
  int status = -1;
  SUNTimer_Start(12);
  pass(1000);
  SUNTimer_Reset();
  const pid_t child = fork();
  if (child == 0) {
    pass(30);
    CHECK_EQUAL(SUNTimer_Seconds(12) / TICK, 30);
    CHECK_EQUAL(nodeAt(look(), "").seconds / TICK, 30);
    forget();
    exit(checkResult());
  }
  CHECK(waitpid(child, &status, 0) == child && status == 0);
}

static int forks(Toy* toy) {
  int status = -1;
  const pid_t child = fork();
  if (child == 0) {
    toySolve(&(Toy){.h = 1}, 3);
    CHECK_EQUAL(SUNTimer_Calls(SUNDIALS_TIMER_FEVAL), 3);
    CHECK_EQUAL(counter("steps"), 3);
    CHECK(look()->complete);
    forget();
    exit(checkResult());
  }
  CHECK(waitpid(child, &status, 0) == child && status == 0);
  return (void)toy, 0;
}

static void forkInACallback(void) { toySolve(&(Toy){.h = 1, .callback = forks}, 2); }

int main(void) {
  threadEndsAfterAJump();
  mainThreadComesLast();
  forkAfterAReset();
  forkInACallback();
  forget();
  return checkResult();
}
