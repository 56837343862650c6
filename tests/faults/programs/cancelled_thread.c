/* Cancels a solving thread, which looks for that between its solves, and then solves itself.
 *   SUNTIMER_INTERVAL=0.001 suntimer run -- ./cancelled_thread
 * It should exit with 0 at once, as the program does alone; also with SUNTIMER_TRACE=trace.json. */
#include <pthread.h>

#include "model.h"

static void* work(void* unused) {
  while (solve(create(), 100) == 0) pthread_testcancel();
  return NULL;
}

int main(void) {
  pthread_t thread;
  pthread_create(&thread, NULL, work, NULL);
  pthread_cancel(thread);
  pthread_join(thread, NULL);
  return solve(create(), 100) < 0;
}
