/* A way to the calling thread's recorder that is faster than thread-local storage, which in a
 * shared library costs a function call. A thread's pointer register picks a seat in a small table.
 * A thread whose seat is taken, or that has no such register, goes without. */
#ifndef SUNTIMER_SEATS_H
#define SUNTIMER_SEATS_H

#include "recorder.h"

enum { SUNTIMER_SEAT_BITS = 8 };

/* Written under the state lock. Only the thread that finds itself there reads the recorder. */
typedef struct {
  uintptr_t thread; /* 0 for none */
  sunTimerRecorder* recorder;
} sunTimerSeat;

extern sunTimerSeat sunTimerSeats[1 << SUNTIMER_SEAT_BITS];

static inline sunTimerSeat* sunTimerSeatOf(uintptr_t thread) {
  return &sunTimerSeats[(uint32_t)(thread >> 12) * 2654435761U >> (32 - SUNTIMER_SEAT_BITS)];
}

/* The calling thread's seat, or NULL. */
static inline const sunTimerSeat* sunTimerMySeat(void) {
  const uintptr_t thread = sunTimerThreadPointer();
  const sunTimerSeat* seat = sunTimerSeatOf(thread);
  return SUNTIMER_HAS_THREAD_POINTER && SUNTIMER_PEEK(seat->thread) == thread ? seat : NULL;
}

#endif
