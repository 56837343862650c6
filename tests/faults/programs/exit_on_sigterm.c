/* Gets SIGTERM after 10 ms, and its handler calls exit. It should end at once with 0, also as
 *   SUNTIMER_TRACE=trace.json suntimer run -- ./exit_on_sigterm
 *   SUNTIMER_INTERVAL=0.001 suntimer run -- ./exit_on_sigterm    (try 30 times) */
#include <signal.h>
#include <time.h>

#include "model.h"

/* NOLINTNEXTLINE(bugprone-signal-handler,cert-sig30-c,cert-msc54-cpp): as programs do */
static void leave(int number) { exit(0); }

int main(void) {
  Model m = create();
  timer_t timer;
  signal(SIGTERM, leave);
  timer_create(CLOCK_MONOTONIC,
               &(struct sigevent){.sigev_notify = SIGEV_SIGNAL, .sigev_signo = SIGTERM}, &timer);
  timer_settime(timer, 0, &(struct itimerspec){.it_value.tv_nsec = 10000000}, NULL);
  solve(m, 1e9);
  return 1;
}
