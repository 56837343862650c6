/* Streams for the writers. With scratch memory on (scratch.h), they all are one stream that was
 * made beforehand, so that opening allocates nothing and the program's own streams stay untouched.
 * Only one may be open then. */
#ifndef SUNTIMER_STREAM_H
#define SUNTIMER_STREAM_H

#include <stdio.h>

/* Makes that stream, once. */
void sunTimerStreamsStart(void);

/* A stream that writes to the descriptor and does not own it, or NULL with the cause in errno. */
FILE* sunTimerStreamOpen(int descriptor);

/* A stream that writes to where stdout or stderr does. */
FILE* sunTimerStreamBeside(FILE* standard);

/* Ends the use of either kind. Returns whether all was written; if not, errno has the cause. */
int sunTimerStreamClose(FILE* stream);

/* Writes what the program has left in the buffer of stdout or stderr, unless another thread is
 * using that stream. */
void sunTimerStreamFlushIfFree(FILE* standard);

#endif
