/* Threads come and go, and record exactly while another takes snapshots and resets. */
#include <pthread.h>

#include "fixture.h"

enum { WORKERS = 4, SOLVES = 300, STEPS = 100 };

#ifndef SHORT_LIVED
#define SHORT_LIVED 10000
#endif

static int running, rejecting;

static int sometimesRejects(Toy* toy) {
  return rejecting && toy->evaluations % 7 == 0 ? (int)toy->evaluations : 0;
}

static void* work(void* unused) {
  Toy toy = {.h = 1, .callback = sometimesRejects};
  for (int i = 0; i < SOLVES; i++) {
    SUNTimer_Start(SUNTimer_Register("outer"));
    SUNTimer_Start(12);
    toySolve(&toy, STEPS / 2);
    for (int step = STEPS / 2; step < STEPS; step++) toySolve(&toy, 1);
    SUNTimer_Stop(SUNTimer_Register("outer"));
    SUNTimer_Stop(12);
  }
  __atomic_fetch_sub(&running, 1, __ATOMIC_SEQ_CST);
  return unused;
}

static void watchWorkers(int resetting) {
  pthread_t threads[WORKERS];
  double steps_before = 0;
  running = WORKERS;
  rejecting = resetting;
  for (int i = 0; i < WORKERS; i++) REQUIRE(pthread_create(&threads[i], NULL, work, NULL) == 0);
  while (__atomic_load_n(&running, __ATOMIC_SEQ_CST)) {
    const sunTimerProfile* profile = look();
    for (int i = 0; i < profile->location_count; i++) {
      CHECK(profile->locations[i].nodes[0].seconds <= profile->wall_seconds * 1.01 + 1);
    }
    CHECK(SUNTimer_Calls(12) <= WORKERS * SOLVES);
    if (!resetting && look()->solver_count) {
      const double steps = counter("steps");
      CHECK(steps <= (double)SUNTimer_Calls(SUNDIALS_TIMER_FEVAL)); /* none counts twice */
      CHECK(steps >= steps_before && steps <= WORKERS * SOLVES * STEPS);
      steps_before = steps;
    }
    if (resetting) SUNTimer_Reset();
  }
  for (int i = 0; i < WORKERS; i++) pthread_join(threads[i], NULL);
}

static void* takeSingleSteps(void* toy) {
  for (int i = 0; i < STEPS; i++) toySolve(toy, 1);
  return NULL;
}

/* Each thread's steps go to its own tree, though the solver's last call was another's. */
static void handsASolverOn(void) {
  Toy toy = {.h = 1};
  pthread_t thread;
  SUNTimer_Reset();
  takeSingleSteps(&toy);
  REQUIRE(pthread_create(&thread, NULL, takeSingleSteps, &toy) == 0);
  pthread_join(thread, NULL);
  takeSingleSteps(&toy);
  CHECK_EQUAL(counter("steps"), 3 * STEPS);
  CHECK_EQUAL(nodeAt(look(), "Solve").calls, STEPS); /* the other thread has the first recorder */
}

static void* visitOnce(void* leave_open) {
  SUNTimer_Start(13);
  if (!leave_open) SUNTimer_Stop(13);
  return NULL;
}

static void shortLivedThreads(void) {
  SUNTimer_Reset();
  for (int i = 0; i < SHORT_LIVED; i++) {
    pthread_t thread;
    REQUIRE(pthread_create(&thread, NULL, visitOnce, i % 100 ? NULL : &running) == 0);
    pthread_join(thread, NULL);
  }
  CHECK_EQUAL(SUNTimer_Calls(13), SHORT_LIVED);
  CHECK_EQUAL(look()->location_count, 1);
  CHECK_EQUAL(nodeAt(look(), "").calls, SHORT_LIVED);
  CHECK_EQUAL(
      sunTimerFactValue(&look()->warnings, "visits still open when their thread ended: TIMER_13"),
      SHORT_LIVED / 100.0);
}

enum { CROWD = 300 }; /* more threads than the cache of recorders has places */
static pthread_barrier_t together;

static void* visitInACrowd(void* unused) {
  for (int i = 0; i < 100; i++) {
    SUNTimer_Start(14);
    if (i == 0) pthread_barrier_wait(&together);
    SUNTimer_Stop(14);
  }
  return unused;
}

static void crowd(void) {
  pthread_t threads[CROWD];
  SUNTimer_Reset();
  REQUIRE(pthread_barrier_init(&together, NULL, CROWD) == 0);
  for (int i = 0; i < CROWD; i++)
    REQUIRE(pthread_create(&threads[i], NULL, visitInACrowd, NULL) == 0);
  for (int i = 0; i < CROWD; i++) pthread_join(threads[i], NULL);
  const sunTimerProfile* profile = look();
  REQUIRE(profile->location_count == CROWD);
  for (int i = 0; i < CROWD; i++) {
    CHECK(profile->locations[i].node_count == 2 && profile->locations[i].nodes[1].calls == 100);
  }
}

int main(void) {
  watchWorkers(1);
  SUNTimer_Reset();
  watchWorkers(0);
  CHECK_EQUAL(SUNTimer_Calls(SUNDIALS_TIMER_FEVAL), WORKERS * SOLVES * STEPS);
  CHECK_EQUAL(SUNTimer_Calls(12), WORKERS * SOLVES);
  CHECK_EQUAL(sunTimerFactValue(&look()->solvers[0].counters, "steps"), WORKERS * SOLVES * STEPS);
  CHECK_EQUAL(look()->warnings.count, 0);
  shortLivedThreads();
  crowd();
  handsASolverOn();
  forget();
  return checkResult();
}
