/* Four threads that fill several chunks each, and a child process. */
#include <pthread.h>
#include <sys/wait.h>
#include <unistd.h>

enum { THREADS = 4, TURNS = 20000 };

static void work(volatile int* sum) { ++*sum; /* work */ }

static void inChild(volatile int* sum) { ++*sum; /* child */ }

static void* thread(void* unused) {
  volatile int sum = 0;
  for (int i = 0; i < TURNS; i++) work(&sum);
  return unused;
}

int main(void) {
  volatile int sum = 0;
  if (fork() == 0) {
    inChild(&sum);
    _exit(0);
  }
  wait(NULL);
  pthread_t threads[THREADS];
  for (int i = 0; i < THREADS; i++) pthread_create(&threads[i], NULL, thread, NULL);
  for (int i = 0; i < THREADS; i++) pthread_join(threads[i], NULL);
  return 0;
}
