/* What the kernels' loops share. */
#ifndef SUNTIMER_SPARSE_LOOPS_H
#define SUNTIMER_SPARSE_LOOPS_H

/* A function with this is compiled anew into each variant, and with its constant arguments. */
#define KERNEL static inline __attribute__((always_inline))

/* Before a loop with a few turns, so that the elements that it indexes become registers. */
#define UNROLLED _Pragma("GCC unroll 16")

/* Before a loop whose turns do not depend on each other, even where two of its arrays are one.
 * Clang tests that as the loop starts. */
#ifdef __clang__
#define INDEPENDENT
#else
#define INDEPENDENT _Pragma("GCC ivdep")
#endif

#endif
