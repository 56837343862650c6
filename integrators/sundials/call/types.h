/* SUNDIALS' types without its headers. Vectors, matrices, solvers and contexts are void*. */
#ifndef SUNTIMER_SUNDIALS_TYPES_H
#define SUNTIMER_SUNDIALS_TYPES_H

#include <stdint.h>

/* The library for drivers is compiled for their SUNDIALS. The preloaded probes need double
 * precision, and serve both sizes of index: on their processors a function that takes a 32-bit
 * argument reads the lower half of a 64-bit one. */
#ifdef SUNTIMER_SUNREALTYPE
#include <sundials/sundials_types.h>
typedef sunrealtype sunTimerRealType;
typedef sunindextype sunTimerIndex;
#else
typedef double sunTimerRealType;
typedef int64_t sunTimerIndex;
#endif

/* Any function. It is cast back to its own type for a call. */
typedef void (*sunTimerCallback)(void);

/* The function with this name in a library, or NULL. */
typedef sunTimerCallback (*sunTimerFinder)(const void* library, const char* name);

/* Constants that are the same in all releases. */
enum { SUNDIALS_ROOT_FINDER = 0, SUNDIALS_FIXED_POINT = 1 }; /* the types of nonlinear solver */
enum { SUNDIALS_CV_ADAMS = 1, SUNDIALS_CV_BDF = 2, SUNDIALS_ONE_STEP = 2 };
enum { SUNDIALS_HIGHEST_BDF_ORDER = 5, SUNDIALS_HIGHEST_ADAMS_ORDER = 12 };
enum { SUNDIALS_HERMITE = 1, SUNDIALS_POLYNOMIAL = 2 }; /* the interpolations of adjoint runs */
enum { SUNDIALS_STOP_TIME_REACHED = 1 };
/* For releases that cannot clear a stop time. Its product with a step does not overflow. */
#define SUNDIALS_NO_STOP_TIME 1e150
enum { SUNDIALS_TOO_MUCH_WORK = -1, SUNDIALS_STOP_TIME_RETURN = 1, SUNDIALS_ROOT_RETURN = 2 };
enum { SUNDIALS_ILL_INPUT = -22, SUNDIALS_KIN_ILL_INPUT = -2 };
enum { SUNDIALS_SIMULTANEOUS = 1, SUNDIALS_STAGGERED = 2, SUNDIALS_STAGGERED1 = 3 };
enum { SUNDIALS_KIN_LINE_SEARCH = 1 }; /* the last strategy with Newton's method */
enum { SUNDIALS_KIN_PICARD = 2, SUNDIALS_KIN_FIXED_POINT = 3 };
enum { SUNDIALS_KIN_INITIAL_GUESS_OK = 1, SUNDIALS_KIN_FUNCTION_FAILED = -13 };
enum { SUNDIALS_KRYLOV_REDUCED = 801, SUNDIALS_KRYLOV_FAILED = 802 };
enum { SUNDIALS_DIRECT_SOLVER = 0, SUNDIALS_ITERATIVE_SOLVER = 1, SUNDIALS_KLU_REINIT_FULL = 1 };

#endif
