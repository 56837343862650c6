/* Seeded draws, which are the same on each machine. */
#ifndef DRAW_H
#define DRAW_H

#include <stdint.h>

static uint64_t state;

static inline void seedDraws(long seed) { state = (uint64_t)seed * 0x9E3779B97F4A7C15U; }

/* From 0 to count - 1. */
static inline int draw(int count) {
  state = state * 6364136223846793005U + 1442695040888963407U;
  return (int)(state >> 33) % count;
}

#endif
