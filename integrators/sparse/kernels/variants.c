/* Compiles the kernels for each instruction set, and tells which this processor has. */
#include "dense_loops.h"
#include "kernels.h"
#include "vector_loops.h"

/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define PASTE(a, b) a##b
#define IN_VARIANT(variant, name) PASTE(variant, name)
#define DEFINE(result, name, parameters, arguments)                                                \
  TARGET static result IN_VARIANT(VARIANT, name) parameters { name arguments; }
#define DEFINE_WITH_RESULT(result, name, parameters, arguments)                                    \
  TARGET static result IN_VARIANT(VARIANT, name) parameters { return name arguments; }
#define MEMBER(result, name, parameters, arguments) .name = IN_VARIANT(VARIANT, name),
/* NOLINTEND(bugprone-macro-parentheses) */

/* Defines the table VARIANT, of functions with the attribute TARGET. */
#define DEFINE_VARIANT(text)                                                                       \
  SUNTIMER_KERNELS(DEFINE)                                                                         \
  SUNTIMER_KERNELS_WITH_RESULT(DEFINE_WITH_RESULT)                                                 \
  static const sunTimerKernels VARIANT = {                                                         \
      .instructions = (text), SUNTIMER_KERNELS(MEMBER) SUNTIMER_KERNELS_WITH_RESULT(MEMBER)}

#define VARIANT baseline
#define TARGET
DEFINE_VARIANT("baseline");
#undef VARIANT
#undef TARGET

#ifdef __x86_64__
#define VARIANT avx2
#define TARGET __attribute__((target("avx2,fma")))
DEFINE_VARIANT("avx2");
#undef VARIANT
#undef TARGET

#define VARIANT avx512
#define TARGET __attribute__((target("avx512f,avx512vl,avx2,fma")))
DEFINE_VARIANT("avx512");
#endif

const sunTimerKernels* sunTimerKernelsAt(int place) {
#ifdef __x86_64__
  const int has_avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
  const int has_avx512 = __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512vl");
  if (has_avx2 && has_avx512 && place-- == 0) return &avx512;
  if (has_avx2 && place-- == 0) return &avx2;
#endif
  return place == 0 ? &baseline : NULL;
}
