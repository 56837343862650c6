/* Copies memory out of another process, which is neither stopped nor signalled. */
#ifndef SUNTIMER_LIVE_REMOTE_H
#define SUNTIMER_LIVE_REMOTE_H

#include <stddef.h>
#include <sys/types.h>

typedef struct {
  pid_t pid;
  int error; /* the first errno, after which nothing more is read; EAGAIN for data out of joint */
  void** copies;
  int copy_count;
  size_t bytes;
} Remote;

/* Returns whether all is well so far. On a failure, `to` is zeroed. */
int readRemote(Remote* remote, const void* address, void* to, size_t size);

/* These return a copy that lasts until freeRemote, or NULL after a failure. */
void* copyRemote(Remote* remote, const void* address, size_t count, size_t size);
const char* copyRemoteText(Remote* remote, const char* address);

/* The process runs on while it is read, and its memory may be damaged. So all that the command
 * relies on is tested by this, which sets the error. Returns whether all is well so far. */
int expectRemote(Remote* remote, int holds);

void freeRemote(Remote* remote);

#endif
