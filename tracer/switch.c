/* SUNTimer_EnableTrace for a program without SUNDIALS.
 *
 * It is weak and alone in its archive member, so that it gives way to a static SUNDIALS. It can
 * hide the function of a shared SUNDIALS, and so passes each call on. */
#include <dlfcn.h>
#include <string.h>
#include <suntimer/trace.h>

#include "tracer.h"

__attribute__((weak, visibility("default"))) void SUNTimer_EnableTrace(int on) {
  __atomic_store_n(&sunTimerTracerPaused, !on, __ATOMIC_RELAXED);
  void* symbol = dlsym(RTLD_NEXT, "SUNTimer_EnableTrace");
  void (*next)(int);
  memcpy(&next, &symbol, sizeof next);
  if (next) {
    next(on);
  } else {
    dlerror(); /* the failed search is not the program's error */
  }
}
