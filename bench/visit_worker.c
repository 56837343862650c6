/* A worker of overhead.py that times empty visits.
 *
 * It first prints the path of the timer's library. Then, for each line "MODE TIMER" on stdin, it
 * runs a loop: of SUNTimer_Start and SUNTimer_Stop where TIMER is 1, else of two bare counter
 * reads. MODE 1 is one thread. With 2, two threads run at once on a core each, and with 3 one after
 * the other. It prints the slower thread's wall seconds per turn of the loop. */
#include <dlfcn.h>
#include <pthread.h>
#include <sched.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include <sundials/sundials_timer.h>

enum { TURNS = 20000 };
enum { ALONE = 1, AT_ONCE, IN_TURN };

typedef struct {
  int core, timer, threads;
  double seconds;
} Loop;

static int timer_id;
static int waiting;

static uint64_t nanoseconds(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (uint64_t)time.tv_sec * 1000000000U + (uint64_t)time.tv_nsec;
}

static inline uint64_t counter(void) {
#if defined(__x86_64__)
  return __builtin_ia32_rdtsc();
#elif defined(__aarch64__)
  uint64_t ticks;
  __asm__ volatile("mrs %0, cntvct_el0" : "=r"(ticks));
  return ticks;
#else
  return nanoseconds();
#endif
}

/* What is measured. callgrind finds it by its name. */
__attribute__((noinline)) void measured(int timer) {
  const int id = timer_id;
  if (timer) {
    for (int i = 0; i < TURNS; i++) {
      SUNTimer_Start(id);
      SUNTimer_Stop(id);
    }
  } else {
    for (int i = 0; i < TURNS; i++) {
      const uint64_t begin = counter();
      __asm__ volatile("" : : "r"(counter() - begin));
    }
  }
}

static void* run(void* argument) {
  Loop* loop = argument;
  cpu_set_t core;
  CPU_ZERO(&core);
  CPU_SET(loop->core, &core);
  sched_setaffinity(0, sizeof core, &core);
  measured(loop->timer); /* a new thread's first visit is dearer */
  __atomic_add_fetch(&waiting, 1, __ATOMIC_SEQ_CST);
  while (__atomic_load_n(&waiting, __ATOMIC_SEQ_CST) < loop->threads) sched_yield();
  const uint64_t begin = nanoseconds();
  measured(loop->timer);
  loop->seconds = 1e-9 * (double)(nanoseconds() - begin) / TURNS;
  return NULL;
}

int main(int argc, char** argv) {
  Dl_info library;
  if (argc != 3 || !dladdr(dlsym(RTLD_NEXT, "SUNTimer_Start"), &library)) {
    fputs("usage: visit_worker CORE SECOND_CORE, with shared libraries\n", stderr);
    return 2;
  }
  timer_id = SUNTimer_Register("empty");
  puts(library.dli_fname);

  for (char line[64]; !fflush(stdout) && fgets(line, sizeof line, stdin);) {
    char* rest = NULL;
    const int mode = (int)strtol(line, &rest, 10);
    const int threads = mode == AT_ONCE ? 2 : 1;
    const int timer = (int)strtol(rest, NULL, 10);
    Loop first = {(int)strtol(argv[1], NULL, 10), timer, threads, 0};
    Loop second = {(int)strtol(argv[2], NULL, 10), timer, threads, 0};
    pthread_t other;
    waiting = 0;
    if (mode == IN_TURN) run(&first);
    if (mode != ALONE && pthread_create(&other, NULL, run, &second)) return 1;
    if (mode != IN_TURN) run(&first);
    if (mode != ALONE) pthread_join(other, NULL);
    printf("%.9e %d\n", first.seconds > second.seconds ? first.seconds : second.seconds, TURNS);
  }
  return 0;
}
