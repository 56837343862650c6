/* Memory for the recorder, which runs in the midst of a program that may be about to read errno. */
#ifndef SUNTIMER_ALLOCATE_H
#define SUNTIMER_ALLOCATE_H

#include <errno.h>
#include <stdlib.h>

/* calloc that leaves errno alone. */
static inline void* sunTimerAllocate(size_t size) {
  const int saved = errno;
  void* memory = calloc(1, size);
  errno = saved;
  return memory;
}

#endif
