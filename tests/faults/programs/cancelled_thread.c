/* A thread solves while it is to be cancelled, and looks for that afterwards. Then main solves.
 *   SUNTIMER_INTERVAL=0.001 suntimer run -- ./cancelled_thread
 * It should exit with 0 at once, as the program does alone; also with SUNTIMER_TRACE=trace.json. */
#include <pthread.h>

#include "model.h"

static void* work(void* unused) {
  pthread_cancel(pthread_self());
  if (solve(create(), 100) == 0) pthread_testcancel();
  return NULL;
}

int main(void) {
  pthread_t thread;
  pthread_create(&thread, NULL, work, NULL);
  pthread_join(thread, NULL);
  return solve(create(), 100) < 0;
}
