/* Random starts, stops, probes, resets, switches and misuse give the sums of a simple model. */
#include "fixture.h"
#include "profile/summary.h"

enum { IDS = 6, MAX_OPEN = 7, FEVAL = 0, PRE_SETUP = 1 };

static int ids[IDS] = {SUNDIALS_TIMER_FEVAL, SUNDIALS_TIMER_PRE_SETUP, 11, 127};
static const char* const names[IDS] = {"FEVAL", "PRE_SETUP", "TIMER_11", "TIMER_127", "a", "b"};
static unsigned long long seed;

/* The model: a list of what is open, and a tick for each timer that has a real visit in it. */
typedef struct {
  int timer, real, probe;
  int serial, host; /* a start that is no visit ends with the probe that it repeats */
  long long began;
  int outlived; /* a visit around it has ended, so that it has been counted */
} Open;

static struct {
  Open open[MAX_OPEN];
  int count, serial, enabled;
  long long now, ticks[IDS], classic[IDS], calls[IDS], stray[IDS];
} model;

static int running(int timer) {
  int visits = 0;
  for (int i = 0; i < model.count; i++)
    visits += model.open[i].real && model.open[i].timer == timer;
  return visits;
}

static void advance(void) {
  const long long ticks = draw(&seed, 4) * 7LL;
  pass(ticks);
  model.now += ticks;
  for (int timer = 0; timer < IDS; timer++) {
    model.ticks[timer] += running(timer) ? ticks : 0;
    model.classic[timer] += running(timer) ? ticks : 0;
  }
}

static int latestStart(int timer) {
  int at = model.count - 1;
  while (at >= 0 && (model.open[at].timer != timer || model.open[at].probe)) at--;
  return at;
}

static void begin(int timer, int probe) {
  int top = model.count - 1;
  while (top >= 0 && !model.open[top].real) top--;
  const int repeat = !probe && timer <= PRE_SETUP && top >= 0 && model.open[top].timer == timer;
  const int before = latestStart(timer);
  const int real = model.enabled && !repeat;
  const int host = real || probe ? 0
                   : repeat      ? model.open[top].serial
                   : before >= 0 ? model.open[before].host
                                 : 0;
  model.open[model.count++] = (Open){timer, real, probe, ++model.serial, host, model.now, 0};
  model.calls[timer] += real;
}

static void drop(int at) {
  for (int i = at + 1; i < model.count; i++) model.open[i].outlived |= model.open[at].real;
  memmove(&model.open[at], &model.open[at + 1], (size_t)(--model.count - at) * sizeof(Open));
}

static void stop(int timer) {
  const int at = latestStart(timer);
  const double seconds = SUNTimer_Stop(ids[timer]);
  model.stray[timer] += at < 0;
  if (at < 0) CHECK_EQUAL(seconds, 0);
  if (at < 0) return;
  const Open visit = model.open[at];
  drop(at);
  if (!visit.real) return;
  CHECK_EQUAL(seconds / TICK, model.now - visit.began);
  CHECK_EQUAL(TimerValue(ids[timer]), running(timer) ? 0 : seconds);
}

static void reset(void) {
  SUNTimer_Reset();
  for (int timer = 0; timer < IDS; timer++) {
    model.ticks[timer] = model.classic[timer] = model.stray[timer] = 0;
    model.calls[timer] = 0;
  }
  for (int i = 0; i < model.count; i++)
    model.calls[model.open[i].timer] += model.open[i].real && !model.open[i].outlived;
}

static void compare(void) {
  const sunTimerProfile* profile = look();
  sunTimerSummary* summary = sunTimerSummaryCreate(profile);
  REQUIRE(summary);
  for (int timer = 0; timer < IDS; timer++) {
    char key[64];
    const sunTimerTotal* total = sunTimerSummaryTimer(summary, names[timer]);
    const long long calls = SUNTimer_Calls(ids[timer]);
    CHECK_EQUAL(SUNTimer_Seconds(ids[timer]) / TICK, model.ticks[timer]);
    CHECK_EQUAL(TimerSum(ids[timer]) / TICK, model.classic[timer]);
    CHECK_EQUAL(calls, model.calls[timer]);
    CHECK_EQUAL(total ? total->seconds / TICK : 0, model.ticks[timer]);
    CHECK_EQUAL(total ? total->calls : 0, calls);
    snprintf(key, sizeof key, "stops without a start: %s", names[timer]);
    CHECK_EQUAL(sunTimerFactValue(&profile->warnings, key), model.stray[timer]);
  }
  CHECK_EQUAL(summary->seconds, profile->wall_seconds);
  sunTimerSummaryFree(summary);
  REQUIRE(!check_failures);
}

static int play(int moves);

static int inProbe(int timer) {
  begin(timer, 1);
  const int serial = model.serial;
  play((int)draw(&seed, 6));
  for (int at = model.count - 1; at >= 0; at--) {
    if (model.open[at].serial == serial || model.open[at].host == serial) drop(at);
  }
  return 0;
}

static int inEntry(Toy* toy, int timer) {
  SUNTIMER_ENTER("Entry", toy, &toy_package, OUTER);
  return SUNTIMER_LEAVE(timer == FEVAL ? SUNTIMER_CALL(toy, FEVAL, inProbe(FEVAL))
                                       : SUNTIMER_CALL(toy, PRE_SETUP, inProbe(PRE_SETUP)));
}

static void probe(int timer) {
  Toy toy = {0};
  /* An entry point that starts while recording is off has no probes at all. */
  if (model.enabled && draw(&seed, 2)) {
    inEntry(&toy, timer);
  } else {
    (void)SUNTIMER_CALL_ALONE(FEVAL, inProbe(FEVAL));
  }
}

static int play(int moves) {
  for (; moves > 0; moves--) {
    const int timer = (int)draw(&seed, IDS);
    const unsigned move = draw(&seed, 100);
    advance();
    if (move < 35 && model.count < MAX_OPEN) {
      begin(timer, 0);
      SUNTimer_Start(ids[timer]);
    } else if (move < 55 && model.count > 0) {
      stop(model.open[model.count - 1].timer);
    } else if (move < 72) {
      stop(timer);
    } else if (move < 84 && model.count < MAX_OPEN) {
      probe(timer % 2);
    } else if (move < 89) {
      SUNTimer_Enable(model.enabled = draw(&seed, 4) != 0);
    } else if (move < 91) {
      CHECK_EQUAL(TimerSumReset(ids[timer]) / TICK, model.classic[timer]);
      model.classic[timer] = 0;
    } else if (move < 94) {
      SUNTimer_Start(timer % 2 ? -1 - timer : 200 + 5000 * timer);
      CHECK_EQUAL(SUNTimer_Stop(-1), 0);
    } else if (move < 95) {
      reset();
    } else if (move < 96) {
      compare();
    }
  }
  return 0;
}

int main(void) {
  ids[4] = SUNTimer_Register(names[4]);
  ids[5] = SUNTimer_Register(names[5]);
  model.enabled = 1;
  for (int round = 1; round <= 150; round++) {
    seed = (unsigned long long)round;
    play(100);
    while (model.count) stop(model.open[0].timer);
    compare();
  }
  forget();
  return checkResult();
}
