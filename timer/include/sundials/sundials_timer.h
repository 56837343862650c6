/* Timers for SUNDIALS and for the programs that use it.
 *
 * Every function exists in every build. Without SUNDIALS_USE_INSTRUMENTATION nothing is recorded
 * and queries give 0. All functions may be called from any thread.
 *
 * The classic interface is that of Andreas Nicolai's 2015 timer patch for SUNDIALS 2.6.2.
 *
 * SPDX-License-Identifier: BSD-3-Clause */
#ifndef SUNDIALS_TIMER_H
#define SUNDIALS_TIMER_H

#include <stdio.h>

#include <sundials/sundials_config.h>

#if defined(_WIN32) && (defined(sundials_core_EXPORTS) || defined(sundials_timer_EXPORTS))
#define SUNTIMER_EXPORT __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define SUNTIMER_EXPORT __attribute__((visibility("default")))
#else
#define SUNTIMER_EXPORT
#endif

/* Spares each start and stop a jump through the shared library's call table. */
#if defined(__ELF__) && defined(__has_attribute)
#if __has_attribute(noplt)
#define SUNTIMER_OFTEN __attribute__((noplt))
#endif
#endif
#ifndef SUNTIMER_OFTEN
#define SUNTIMER_OFTEN
#endif

/* SUNDIALS 6 examples are C90, which has no `inline`. */
#if defined(__cplusplus)
#define SUNTIMER_INLINE inline
#else
#define SUNTIMER_INLINE static __inline
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* Status results. */
#define SUNTIMER_SUCCESS 0
#define SUNTIMER_ERR_OFF (-1)      /* built without SUNDIALS_USE_INSTRUMENTATION */
#define SUNTIMER_ERR_ARGUMENT (-2) /* a null pointer, an empty name or a value out of range */
#define SUNTIMER_ERR_LIMIT (-3)    /* too many names, or one that is too long */
#define SUNTIMER_ERR_MEMORY (-4)
#define SUNTIMER_ERR_FORMAT (-5) /* a path whose extension names no format */
#define SUNTIMER_ERR_WRITE (-6)
#define SUNTIMER_ERR_MPI (-7) /* MPI is not running, or a message failed */

/* The classic timers. Indices from 11 up to SUNDIALS_TIMER_COUNT - 1 are the user's. */
#define SUNDIALS_TIMER_FEVAL 0
#define SUNDIALS_TIMER_LS_SETUP 1
#define SUNDIALS_TIMER_LS_SOLVE 2
#define SUNDIALS_TIMER_JACOBIAN_GENERATION 3
#define SUNDIALS_TIMER_JACOBIAN_FACTORIZATION 4
#define SUNDIALS_TIMER_FEVAL_JACOBIAN_GENERATION 5
#define SUNDIALS_TIMER_ATIMES 6
#define SUNDIALS_TIMER_FEVAL_LS_SOLVE 7
#define SUNDIALS_TIMER_PRE_SETUP 8
#define SUNDIALS_TIMER_FEVAL_PRE_SETUP 9
#define SUNDIALS_TIMER_PRE_SOLVE 10
#define SUNDIALS_TIMER_COUNT 128

/* The id of the timer with this name, or a negative status. The name is copied; the same name
 * gives the same id for the life of the process. */
SUNTIMER_EXPORT int SUNTimer_Register(const char* name);

/* Timers may nest, recurse and overlap. A stop ends the calling thread's latest visit of that
 * timer and returns its seconds. Misuse changes no sum and is named in the report. */
SUNTIMER_EXPORT SUNTIMER_OFTEN void SUNTimer_Start(int id);
SUNTIMER_EXPORT SUNTIMER_OFTEN double SUNTimer_Stop(int id);

/* Totals over all threads, running visits included. A timer inside itself counts its time once. */
SUNTIMER_EXPORT double SUNTimer_Seconds(int id);
SUNTIMER_EXPORT long long SUNTimer_Calls(int id);

/* While recording is off no visit begins; those that have begun end as usual. */
SUNTIMER_EXPORT void SUNTimer_Enable(int on);

/* Forgets all that was measured so far. Names, labels and values stay. */
SUNTIMER_EXPORT void SUNTimer_Reset(void);

/* Facts about the run, for reports and comparisons. A key keeps its latest value. */
SUNTIMER_EXPORT int SUNTimer_SetLabel(const char* key, const char* text);
SUNTIMER_EXPORT int SUNTimer_SetValue(const char* key, double value);

/* Names the solution component with this index, counted from 0 in this process's data. */
SUNTIMER_EXPORT int SUNTimer_SetComponentName(long long index, const char* name);

/* Places this process in a Cartesian grid. `periodic` may be NULL. */
SUNTIMER_EXPORT int SUNTimer_AddTopology(const char* name, int ndims, const int* sizes,
                                         const int* periodic, const int* coords);

/* Pauses and resumes the region trace and the statement trace. */
SUNTIMER_EXPORT void SUNTimer_EnableTrace(int on);

/* Prints the full report. */
SUNTIMER_EXPORT int SUNTimer_Print(FILE* stream);

/* Writes a .json, .cubex or .txt file, whole or not at all. A failure is also named on stderr. */
SUNTIMER_EXPORT int SUNTimer_Write(const char* path);

/* What the classic names below stand for. */
SUNTIMER_EXPORT double SUNTimer_ClassicValue(int id);
SUNTIMER_EXPORT double SUNTimer_ClassicSum(int id);
SUNTIMER_EXPORT double SUNTimer_ClassicSumReset(int id);
SUNTIMER_EXPORT void SUNTimer_ClassicPrint(void);

#ifndef SUNTIMER_NO_CLASSIC_NAMES
SUNTIMER_INLINE void TimerStart(int index) { SUNTimer_Start(index); }
SUNTIMER_INLINE void StartTimer(int index) { SUNTimer_Start(index); }
SUNTIMER_INLINE double TimerStop(int index) { return SUNTimer_Stop(index); }
SUNTIMER_INLINE double StopTimer(int index) { return SUNTimer_Stop(index); }
/* Seconds of the calling thread's last finished visit; 0 while the timer runs. */
SUNTIMER_INLINE double TimerValue(int index) { return SUNTimer_ClassicValue(index); }
/* Seconds over all threads since the last TimerSumReset. */
SUNTIMER_INLINE double TimerSum(int index) { return SUNTimer_ClassicSum(index); }
/* Zeroes what TimerSum and PrintTimings show, and returns the sum so far. */
SUNTIMER_INLINE double TimerSumReset(int index) { return SUNTimer_ClassicSumReset(index); }
SUNTIMER_INLINE void PrintTimings(void) { SUNTimer_ClassicPrint(); }
SUNTIMER_INLINE void PrintTimers(void) { SUNTimer_ClassicPrint(); }
#endif

#ifdef __cplusplus
}
#endif

/* SUNDIALS_TIMED_FUNCTION(index, statements) times the statements, in a scope of their own.
 *
 * They may leave through return, break or continue in C++ and wherever C has GNU extensions. With
 * other C compilers, such as MSVC's, they must run to their end, and a break or continue belongs
 * to the macro's own loop. */
/* clang-format off */
#if defined(__GNUC__)
#define SUNTIMER_BLOCK(...) __extension__({ __VA_ARGS__; (void)0; })
#elif defined(__cplusplus)
#define SUNTIMER_BLOCK(...) if (true) { __VA_ARGS__; } else (void)0
#else
#define SUNTIMER_BLOCK(...) do { __VA_ARGS__; } while (0)
#endif

#define SUNTIMER_PASTE(a, b) a##b
#define SUNTIMER_LOCAL(n) SUNTIMER_PASTE(suntimer_scope_, n)

#if !defined(SUNDIALS_USE_INSTRUMENTATION)
#define SUNDIALS_TIMED_FUNCTION(index, ...) SUNTIMER_BLOCK((void)sizeof(index); { __VA_ARGS__; })
#else
#define SUNDIALS_TIMED_FUNCTION(index, ...) \
  SUNTIMER_SCOPE(SUNTIMER_LOCAL(__COUNTER__), index, __VA_ARGS__)
#if defined(__cplusplus)
struct sunTimerScope {
  explicit sunTimerScope(int index) : id(index) { SUNTimer_Start(id); }
  ~sunTimerScope() { SUNTimer_Stop(id); }
  int id;
};
#define SUNTIMER_SCOPE(local, index, ...) \
  SUNTIMER_BLOCK(const sunTimerScope local(static_cast<int>(index)); { __VA_ARGS__; })
#elif defined(__GNUC__)
SUNTIMER_INLINE void sunTimerScopeEnd(const int* id) { SUNTimer_Stop(*id); }
#define SUNTIMER_SCOPE(local, index, ...) \
  SUNTIMER_BLOCK(const int local __attribute__((cleanup(sunTimerScopeEnd))) = (index); \
                 SUNTimer_Start(local); { __VA_ARGS__; })
#else
#define SUNTIMER_SCOPE(local, index, ...) \
  SUNTIMER_BLOCK(const int local = (index); SUNTimer_Start(local); \
                 do { __VA_ARGS__; } while (0); SUNTimer_Stop(local))
#endif
#endif
/* clang-format on */

#endif
