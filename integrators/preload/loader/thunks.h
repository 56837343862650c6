/* Small functions that stand in for others, each bound to one target and one handler.
 *
 * Every function that is wrapped takes pointers, integers and at most four doubles, and gives an
 * int, a pointer or nothing. Both supported calling conventions pass the first two kinds apart from
 * the doubles, so one handler can serve any signature: it sees a list of words and a list of reals.
 */
#ifndef SUNTIMER_PRELOAD_THUNKS_H
#define SUNTIMER_PRELOAD_THUNKS_H

#include <stdint.h>
#include <string.h>

#include "sundials/call/types.h"

#define ALWAYS_INLINE static inline __attribute__((always_inline))

typedef uintptr_t Word;

#ifdef __x86_64__
#define REGISTER_WORDS 6
#else
#define REGISTER_WORDS 8
#endif

typedef struct Call Call;
typedef Word (*Handler)(Call* call);

/* A thunk jumps to an entrance with the arguments still in their registers, and adds the address of
 * its binding as the bits of a fifth real. */
#define ARGUMENTS w0, w1, w2, w3, w4, w5, r0, r1, r2, r3, bound
#define PARAMETERS                                                                                 \
  Word w0, Word w1, Word w2, Word w3, Word w4, Word w5, double r0, double r1, double r2,           \
      double r3, double bound
typedef Word (*Entrance)(PARAMETERS);

/* The entrance that serves any function: it builds a Call and gives that to the handler. */
__attribute__((visibility("hidden"))) Word preloadDispatch(PARAMETERS);

typedef struct {
  Entrance enter;
  Handler handle; /* NULL while the thunk is free */
  sunTimerCallback target;
  const struct Wrapper* wrapper; /* of a SUNDIALS function, with its library */
  struct Library* library;
  int timer; /* of a callback */
  int state; /* of a callback's thunk; shared between threads */
} Binding;

/* The arguments of a call that has reached a thunk. A handler may change them. */
struct Call {
  Word words[REGISTER_WORDS];
  double reals[4];
  Word* stack; /* the further words */
  const Binding* binding;
};

ALWAYS_INLINE Word* wordAt(Call* call, int index) {
  return index < REGISTER_WORDS ? &call->words[index] : &call->stack[index - REGISTER_WORDS];
}

ALWAYS_INLINE void* pointerAt(Call* call, int index) { return (void*)*wordAt(call, index); }
static inline int intAt(Call* call, int index) { return (int)*wordAt(call, index); }

/* Calls a target that takes at most six words. */
ALWAYS_INLINE Word forward(Call* call) {
  typedef Word (*Target)(Word, Word, Word, Word, Word, Word, double, double, double, double);
  const Word* w = call->words;
  const double* r = call->reals;
  const Target target = (Target)call->binding->target;
  return target(w[0], w[1], w[2], w[3], w[4], w[5], r[0], r[1], r[2], r[3]);
}

/* Calls one that takes at most twelve. This reads up to six words of the caller's frame. */
static inline Word forwardMany(Call* call) {
  typedef Word (*Target)(Word, Word, Word, Word, Word, Word, Word, Word, Word, Word, Word, Word,
                         double, double, double, double);
  const Word* w = call->words;
  const double* r = call->reals;
  const Target target = (Target)call->binding->target;
  return target(w[0], w[1], w[2], w[3], w[4], w[5], *wordAt(call, 6), *wordAt(call, 7),
                *wordAt(call, 8), *wordAt(call, 9), *wordAt(call, 10), *wordAt(call, 11), r[0],
                r[1], r[2], r[3]);
}

/* A shortcut is an entrance for a function that comes in each step, and takes at most six words.
 * It does what the handler would in the usual case, and leaves all else to
 * preloadDispatch. Its Call stays in registers, as long as only inline functions see it. */
#define SHORTCUT_CALL                                                                              \
  { .words = {w0, w1, w2, w3, w4, w5}, .reals = {r0, r1, r2, r3}, .binding = bindingIn(bound) }

static inline const Binding* bindingIn(double bound) {
  Word address;
  memcpy(&address, &bound, sizeof address);
  return (const Binding*)address;
}

/* A thunk for a library's function, or NULL if none is left. These two are for the loader's turn,
 * which one thread has at a time. */
sunTimerCallback bindFunction(const Binding* binding);
void releaseFunctions(const struct Library* library);

/* The thunk for a callback, or NULL if none is left. The same arguments give the same thunk, for
 * the life of the process. Any thread may call this. */
sunTimerCallback bindCallback(sunTimerCallback target, int timer, Handler handle, Entrance enter);

/* A thunk that belongs to one object, or NULL if none is left. Its target learns that owner from
 * thunkOwner, until the thread calls another such thunk. Any thread may call these. */
sunTimerCallback bindOwned(sunTimerCallback target, void* owner);
void releaseOwned(sunTimerCallback thunk);
void* thunkOwner(void);

/* The binding of a function's or a callback's thunk, or NULL for any other address. */
const Binding* bindingOf(sunTimerCallback function);

/* The target of such a thunk, or any other function as it is. */
static inline sunTimerCallback withoutThunk(sunTimerCallback function) {
  const Binding* binding = bindingOf(function);
  return binding ? binding->target : function;
}

#endif
