/* Solves on a thread with a stack of 48 KiB, or of as many KiB as the argument says.
 *   SUNTIMER_INTERVAL=0.001 suntimer run -- ./small_stack
 * It should exit with 0, as the program does alone. */
#include <pthread.h>

#include "model.h"

static int flag = -1;

static void* work(void* unused) {
  flag = solve(create(), 1000);
  return NULL;
}

int main(int argc, char** argv) {
  pthread_t thread;
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  if (pthread_attr_setstacksize(&attributes, 1024 * (argc > 1 ? strtoul(argv[1], NULL, 10) : 48)))
    return 2;
  pthread_create(&thread, &attributes, work, NULL);
  pthread_join(thread, NULL);
  return flag < 0;
}
