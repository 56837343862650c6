/* The clock that times visits, and its rate. */
#include "clock.h"

#include <stdio.h>
#include <string.h>
#include <time.h>

#include "atomic.h"

#ifdef _WIN32
#include <windows.h>

static sunTimerTicks monotonicNanoseconds(void) {
  LARGE_INTEGER count;
  LARGE_INTEGER rate;
  QueryPerformanceCounter(&count);
  QueryPerformanceFrequency(&rate);
  return (sunTimerTicks)(count.QuadPart / rate.QuadPart * 1000000000 +
                         count.QuadPart % rate.QuadPart * 1000000000 / rate.QuadPart);
}

static sunTimerTicks cpuNanoseconds(void) {
  FILETIME times[4] = {{0}};
  GetThreadTimes(GetCurrentThread(), &times[0], &times[1], &times[2], &times[3]);
  const sunTimerTicks high = (sunTimerTicks)times[2].dwHighDateTime + times[3].dwHighDateTime;
  return 100 * ((high << 32) + times[2].dwLowDateTime + times[3].dwLowDateTime);
}
#else
#include <pthread.h>

static sunTimerTicks nanoseconds(clockid_t clock) {
  struct timespec time = {0, 0};
  clock_gettime(clock, &time);
  return (sunTimerTicks)time.tv_sec * 1000000000 + (sunTimerTicks)time.tv_nsec;
}

#ifdef __APPLE__ /* whose CLOCK_MONOTONIC moves in microseconds */
static sunTimerTicks monotonicNanoseconds(void) { return nanoseconds(CLOCK_UPTIME_RAW); }
#else
static sunTimerTicks monotonicNanoseconds(void) { return nanoseconds(CLOCK_MONOTONIC); }
#endif
static sunTimerTicks cpuNanoseconds(void) { return nanoseconds(CLOCK_THREAD_CPUTIME_ID); }
#endif

#if defined(__GNUC__) && defined(__x86_64__) && defined(__linux__) && !defined(SUNTIMER_TEST_CLOCK)
#include <cpuid.h>

/* The counter must be invariant, and the kernel, which compares it across cores, must use it. */
static int counterIsTrusted(void) {
  unsigned int registers[4] = {0};
  char source[16] = "";
  __get_cpuid(0x80000007, &registers[0], &registers[1], &registers[2], &registers[3]);
  FILE* file = fopen("/sys/devices/system/clocksource/clocksource0/current_clocksource", "re");
  const int known = file && fgets(source, sizeof source, file);
  if (file) (void)fclose(file);
  return (registers[3] & 1U << 8) && known && strcmp(source, "tsc\n") == 0;
}
#else
/* AArch64 promises one counter of fixed rate for all cores. */
static int counterIsTrusted(void) { return sizeof SUNTIMER_COUNTER_NAME > 1; }
#endif

typedef struct {
  sunTimerTicks ticks, nanoseconds;
} Instant;

static sunTimerClockKind kind;
static Instant origin;

/* Both clocks at one instant: the best of a few tries, since any of them may be interrupted. */
static Instant readBoth(void) {
  Instant best = {0, 0};
  sunTimerTicks least = UINT64_MAX;
  for (int i = 0; i < 4; i++) {
    const sunTimerTicks before = sunTimerCounter();
    const sunTimerTicks time = monotonicNanoseconds();
    const sunTimerTicks gap = sunTimerCounter() - before;
    if (gap <= least) {
      least = gap;
      best = (Instant){before + gap / 2, time};
    }
  }
  return best;
}

sunTimerClockKind sunTimerClockStart(sunTimerClockKind wanted) {
  kind =
      wanted == SUNTIMER_CLOCK_COUNTER && !counterIsTrusted() ? SUNTIMER_CLOCK_MONOTONIC : wanted;
  if (kind == SUNTIMER_CLOCK_COUNTER) origin = readBoth();
  return kind;
}

const char* sunTimerClockName(void) {
  static const char* const names[] = {SUNTIMER_COUNTER_NAME, "monotonic", "cpu"};
  return names[kind];
}

sunTimerTicks sunTimerClockWall(void) {
  return kind == SUNTIMER_CLOCK_COUNTER ? sunTimerCounter() : monotonicNanoseconds();
}

sunTimerTicks sunTimerClockNow(void) {
  return kind == SUNTIMER_CLOCK_CPU ? cpuNanoseconds() : sunTimerClockWall();
}

#ifdef __linux__
long sunTimerClockHandle(void) {
  clockid_t clock = CLOCK_THREAD_CPUTIME_ID;
  pthread_getcpuclockid(pthread_self(), &clock);
  return clock;
}

int sunTimerClockOf(long handle, sunTimerTicks* now) {
  *now = kind == SUNTIMER_CLOCK_CPU ? nanoseconds((clockid_t)handle) : sunTimerClockWall();
  return 1;
}
#else
long sunTimerClockHandle(void) { return 0; }

int sunTimerClockOf(long handle, sunTimerTicks* now) {
  (void)handle;
  *now = sunTimerClockWall();
  return kind != SUNTIMER_CLOCK_CPU;
}
#endif

double sunTimerClockRate(sunTimerTicks* valid) {
  static uint64_t settled; /* the rate's bits, once a second has fixed it to about seven digits */
  double rate = 1e-9;
  uint64_t bits = SUNTIMER_PEEK(settled);
  if (valid) *valid = UINT64_MAX;
  if (kind != SUNTIMER_CLOCK_COUNTER) return rate;
#ifdef SUNTIMER_TEST_CLOCK
  return SUNTIMER_TEST_TICK;
#endif
  if (bits) {
    memcpy(&rate, &bits, sizeof rate);
    return rate;
  }
  const Instant now = readBoth();
  const sunTimerTicks ticks = sunTimerSince(origin.ticks, now.ticks);
  const double seconds = 1e-9 * (double)sunTimerSince(origin.nanoseconds, now.nanoseconds);
  if (ticks && seconds > 0) rate = seconds / (double)ticks;
  if (seconds >= 1) {
    memcpy(&bits, &rate, sizeof bits);
    SUNTIMER_POKE(settled, bits);
  } else if (valid) {
    *valid = ticks;
  }
  return rate;
}

void sunTimerClockCost(double* reading, double* step) {
  enum { ROUNDS = 8, READINGS = 64 };
  sunTimerTicks times[READINGS + 1];
  sunTimerTicks fastest = UINT64_MAX;
  sunTimerTicks smallest = 0;
  for (int round = 0; round < ROUNDS; round++) {
    for (int i = 0; i <= READINGS; i++) times[i] = sunTimerClockNow();
    const sunTimerTicks all = sunTimerSince(times[0], times[READINGS]);
    if (all < fastest) fastest = all;
    for (int i = 0; i < READINGS; i++) {
      /* AMD's counter adds 1 to a reading that would repeat the last one. */
      const sunTimerTicks gap = sunTimerSince(times[i], times[i + 1]);
      if (gap > 1 && (!smallest || gap < smallest)) smallest = gap;
    }
  }
  *reading = (double)fastest / READINGS;
  *step = smallest ? (double)smallest : 1;
}
