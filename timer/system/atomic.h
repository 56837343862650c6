/* What the module needs from the compiler beyond C99: above all, loads and stores of words that one
 * thread writes and others read.
 *
 * On x86-64 these are plain moves. A LOAD that sees a STORE also sees all that came before it. */
#ifndef SUNTIMER_ATOMIC_H
#define SUNTIMER_ATOMIC_H

#if defined(__GNUC__) || defined(__clang__)
#define SUNTIMER_LOAD(word) __atomic_load_n(&(word), __ATOMIC_ACQUIRE)
#define SUNTIMER_PEEK(word) __atomic_load_n(&(word), __ATOMIC_RELAXED)
#define SUNTIMER_STORE(word, value) __atomic_store_n(&(word), (value), __ATOMIC_RELEASE)
#define SUNTIMER_POKE(word, value) __atomic_store_n(&(word), (value), __ATOMIC_RELAXED)
/* These two keep the usual path of a probe free of jumps. Inside an inline function they do more
 * than around its call, since only then do they reach each part of an `&&`. */
#define SUNTIMER_LIKELY(test) __builtin_expect(!!(test), 1)
#define SUNTIMER_UNLIKELY(test) __builtin_expect(!!(test), 0)
#define SUNTIMER_LESS(a, b) __builtin_isless(a, b) /* raises no flag for a NaN */
#define SUNTIMER_NOINLINE __attribute__((noinline))
/* These two keep the code that runs in most steps together, and the rest out of its way, so that it
 * takes few pages and cache lines from the solver. */
#define SUNTIMER_HOT __attribute__((hot, aligned(64)))
#define SUNTIMER_COLD __attribute__((cold))
#define SUNTIMER_ALWAYS_INLINE static __inline __attribute__((always_inline))
#define SUNTIMER_THREAD_LOCAL __thread
#define SUNTIMER_STACK() __builtin_dwarf_cfa()
#define SUNTIMER_CALLER() __builtin_return_address(0)
#else
/* MSVC on x86, where the processor keeps aligned words whole and in order. */
#include <intrin.h>
#define SUNTIMER_LOAD(word) (_ReadWriteBarrier(), (word))
#define SUNTIMER_PEEK(word) SUNTIMER_LOAD(word)
#define SUNTIMER_STORE(word, value) (_ReadWriteBarrier(), (word) = (value))
#define SUNTIMER_POKE(word, value) SUNTIMER_STORE(word, value)
#define SUNTIMER_LIKELY(test) (test)
#define SUNTIMER_UNLIKELY(test) (test)
#define SUNTIMER_LESS(a, b) isless(a, b)
#define SUNTIMER_NOINLINE __declspec(noinline)
#define SUNTIMER_HOT
#define SUNTIMER_COLD
#define SUNTIMER_ALWAYS_INLINE static __forceinline
#define SUNTIMER_THREAD_LOCAL __declspec(thread)
#define SUNTIMER_STACK() _AddressOfReturnAddress()
#define SUNTIMER_CALLER() _ReturnAddress()
#endif

/* Before a loop of a few turns, whose number the compiler knows. */
#if defined(__GNUC__) && __GNUC__ >= 8
#define SUNTIMER_UNROLL _Pragma("GCC unroll 16")
#else
#define SUNTIMER_UNROLL
#endif

/* For the one thread that writes the word. */
#define SUNTIMER_ADD(word, amount) SUNTIMER_POKE(word, (word) + (amount))

#endif
