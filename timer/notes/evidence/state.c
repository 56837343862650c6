/* A watch's memory, and how other threads read its signs. */
#include "state.h"

#include <limits.h>
#include <stddef.h>
#include <string.h>

#include "../../system/atomic.h"
#include "../allocate.h"

enum { FIRST_INSPECTION = 32, FIRST_CALLS = 4 };

static void startAfresh(sunTimerWatchState* state) {
  const size_t shared = offsetof(sunTimerWatchState, signs);
  memset((char*)state + shared, 0, sizeof *state - shared);
  for (int i = 0; i < SUNTIMER_SIGN_COUNT; i++) SUNTIMER_STORE(state->shown[i].count, 0);
  state->next_inspection = FIRST_INSPECTION;
  state->calls_to_check = FIRST_CALLS;
}

sunTimerWatchState* sunTimerWatchStateOf(sunTimerWatch* watch) {
  if (watch->state) return watch->state;
  sunTimerWatchState* state = sunTimerAllocate(sizeof *state);
  if (state) {
    startAfresh(state);
    SUNTIMER_STORE(watch->state, state);
  } else {
    watch->attempts_to_skip = INT_MAX;
    watch->skips_calls = 1;
  }
  return state;
}

void sunTimerWatchForget(sunTimerWatch* watch) {
  watch->attempts_to_skip = 0;
  watch->skip_at_rejection = 0;
  watch->skips_calls = 0;
  if (watch->state) startAfresh(watch->state);
}

static uint64_t bitsOf(double number) {
  uint64_t bits;
  memcpy(&bits, &number, sizeof bits);
  return bits;
}

static double numberOf(uint64_t bits) {
  double number;
  memcpy(&number, &bits, sizeof number);
  return number;
}

void sunTimerWatchNote(sunTimerWatchState* state, sunTimerSignKind kind, sunTimerSign sign) {
  const sunTimerSign* sum = &state->signs[kind];
  sunTimerShownSign* shown = &state->shown[kind];
  sign.lead = sign.count;
  sunTimerSignAdd(&state->signs[kind], &sign);
  SUNTIMER_POKE(shown->component, sum->component);
  SUNTIMER_POKE(shown->lead, sum->lead);
  SUNTIMER_POKE(shown->t, bitsOf(sum->t));
  SUNTIMER_POKE(shown->value, bitsOf(sum->value));
  SUNTIMER_STORE(shown->count, sum->count);
}

void sunTimerWatchNoteEvent(sunTimerWatchState* state, sunTimerSignKind kind, double t,
                            long long component, double value) {
  sunTimerWatchNote(state, kind,
                    (sunTimerSign){.count = 1, .t = t, .component = component, .value = value});
}

void sunTimerWatchTakeBack(sunTimerWatchState* state, sunTimerSignKind kind) {
  if (state->signs[kind].count > 0)
    sunTimerWatchNote(state, kind, (sunTimerSign){.count = -1, .component = -1});
}

void sunTimerWatchCopy(const sunTimerWatch* watch, sunTimerSign* signs, int rank) {
  const sunTimerWatchState* state = SUNTIMER_LOAD(watch->state);
  memset(signs, 0, SUNTIMER_SIGN_COUNT * sizeof *signs);
  for (int i = 0; state && i < SUNTIMER_SIGN_COUNT; i++) {
    const sunTimerShownSign* shown = &state->shown[i];
    signs[i].count = SUNTIMER_LOAD(shown->count);
    signs[i].component = SUNTIMER_PEEK(shown->component);
    signs[i].lead = SUNTIMER_PEEK(shown->lead);
    signs[i].t = numberOf(SUNTIMER_PEEK(shown->t));
    signs[i].value = numberOf(SUNTIMER_PEEK(shown->value));
    signs[i].rank = rank;
  }
}
