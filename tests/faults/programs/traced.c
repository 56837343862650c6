/* For the statement tracer: a thread with a small stack fills chunks while its cancellation is
 * pending, and then the main thread does. It exits with 0 if that thread reached its own end. */
#include <pthread.h>
#include <unistd.h>

static volatile int turns;

static void work(void) {
  for (int i = 0; i < 30000; i++) turns++;
}

static void* workCancelled(void* unused) {
  pthread_cancel(pthread_self());
  work();
  pthread_testcancel();
  return unused;
}

int main(void) {
  pthread_t thread;
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, (size_t)sysconf(_SC_THREAD_STACK_MIN));
  pthread_create(&thread, &attributes, workCancelled, NULL);
  pthread_join(thread, NULL);
  work();
  return turns != 60000;
}
