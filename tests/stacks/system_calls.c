/* Takes turns at arithmetic and at a system call, and prints the percentage of its processor time
 * that the arithmetic took.
 *
 *   system_calls clock|yield|sleep|read SECONDS
 *
 * The first three take next to no time, but the scheduler prefers to switch threads at them. */
#include <fcntl.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "seconds.h"

enum { ROUNDS = 200000, READ_BYTES = 1 << 16 };

static double threadSeconds(void) { return secondsOn(CLOCK_THREAD_CPUTIME_ID); }

static __attribute__((noinline)) void arithmetic(void) {
  static volatile double x;
  for (int round = 0; round < ROUNDS; round++) x = 0.5 * x + 1;
}

static void readFor(double seconds, int file) {
  static char bytes[READ_BYTES];
  const double due = threadSeconds() + seconds;
  while (threadSeconds() < due) {
    if (read(file, bytes, sizeof bytes) < 0) abort();
  }
}

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  const char* call = argv[1];
  const double seconds = strtod(argv[2], NULL);
  const int file = open("/dev/urandom", O_RDONLY);
  double arithmetic_seconds = 0;
  for (double start; (start = threadSeconds()) < seconds;) {
    arithmetic();
    const double turn_seconds = threadSeconds() - start;
    arithmetic_seconds += turn_seconds;
    if (!strcmp(call, "yield")) sched_yield();
    if (!strcmp(call, "sleep")) usleep(1);
    if (!strcmp(call, "read")) readFor(turn_seconds, file);
  }
  printf("%.1f\n", 100 * arithmetic_seconds / threadSeconds());
  return 0;
}
