/* Functions that take the place of the C library's, and pass the call on to it. */
#ifndef SUNTIMER_PRELOAD_STAND_IN_H
#define SUNTIMER_PRELOAD_STAND_IN_H

#include <dlfcn.h>
#include <string.h>

#define STANDS_IN __attribute__((visibility("default")))

/* A function of the C library, or of a library that is preloaded after us. It is looked up when we
 * are loaded, since dlsym is not safe in a signal handler, or else at an earlier use. */
typedef struct {
  const char* name;
  void (*address)(void);
} NextFunction;

static inline void (*nextFunction(NextFunction* function))(void) {
  if (!function->address) {
    void* symbol = dlsym(RTLD_NEXT, function->name);
    memcpy(&function->address, &symbol, sizeof symbol);
  }
  return function->address;
}

/* The next function after our stand-in `name`, with that one's type. */
#define NEXT(name) ((__typeof__(&(name)))nextFunction(&next_##name))

#endif
