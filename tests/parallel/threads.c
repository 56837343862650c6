/* Solves on POSIX threads, for test_threads.py: `threads apart` or `threads handed`. */
#include <pthread.h>

#include "decay.h"

enum { THREADS = 8, SNAPSHOTS = 12 };

static Decay decays[THREADS];
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t changed = PTHREAD_COND_INITIALIZER;
static int stage; /* under the lock */

/* Waits until the stage has come at least this far, adds to it, and returns the new one. */
static int pass(int least, int add) {
  pthread_mutex_lock(&lock);
  while (stage < least) pthread_cond_wait(&changed, &lock);
  const int reached = stage += add;
  if (add) pthread_cond_broadcast(&changed);
  pthread_mutex_unlock(&lock);
  return reached;
}

/* Goes on solving until the main thread has taken its snapshots. */
static void* solveApart(void* decay) {
  const int timer = SUNTimer_Register("member");
  SUNDIALS_TIMED_FUNCTION(timer, decaySolve(decay, 1));
  pass(0, 1);
  while (pass(THREADS, 0) == THREADS) SUNDIALS_TIMED_FUNCTION(timer, decaySolve(decay, 1));
  return NULL;
}

/* Each thread takes two turns at the one solver, and stays alive between them. */
static void* takeTurns(void* decay) {
  const int index = (int)((Decay*)decay - decays);
  for (int turn = index; turn < 2 * THREADS; turn += THREADS) {
    pass(turn, 0);
    decayAdvance(decays);
    pass(0, 1);
  }
  return NULL;
}

static void takeSnapshots(void) {
  pass(THREADS, 0);
  for (int i = 0; i < SNAPSHOTS; i++) {
    char path[32];
    snprintf(path, sizeof path, "during.%02d.%s", i, i % 4 ? "json" : "cubex");
    CHECK_EQUAL(SUNTimer_Write(path), SUNTIMER_SUCCESS);
  }
  pass(0, 1);
}

int main(int argc, char** argv) {
  const int handed = argc > 1 && strcmp(argv[1], "handed") == 0;
  pthread_t threads[THREADS];
  if (handed) decayBegin(decays);
  for (int i = 0; i < THREADS; i++) {
    REQUIRE(pthread_create(&threads[i], NULL, handed ? takeTurns : solveApart, &decays[i]) == 0);
  }
  if (!handed) takeSnapshots();
  for (int i = 0; i < THREADS; i++) pthread_join(threads[i], NULL);
  if (handed) decayEnd(decays);
  for (int i = 0; i < (handed ? 1 : THREADS); i++) decayPrint(&decays[i]);
  return checkResult();
}
