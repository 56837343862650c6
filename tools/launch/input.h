/* Gives each of many runs the same standard input: all of this process's, from its start. */
#ifndef SUNTIMER_INPUT_H
#define SUNTIMER_INPUT_H

#include <sys/select.h>
#include <sys/types.h>

/* One run's input. A file is rewound. What a pipe brings is kept, and fed to each run through a
 * pipe of its own. It is read only as runs ask for it, so it need not end. A terminal gives none.
 */
typedef struct {
  int reader; /* the descriptor for the run's standard input */
  int writer; /* the other end while there is more to feed, else -1 */
  off_t sent;
  int error; /* the errno with which the input could not be read or kept, or 0 */
} Input;

/* Returns the exit status. Close it in any case. */
int openInput(Input* input);

/* Returns the exit status: a complaint if the run did not get all of its input. */
int closeInput(Input* input);

/* Adds what feedInput waits for to the sets, and returns select's first argument. */
int watchInput(const Input* input, fd_set* readable, fd_set* writable);

/* Moves on what select has found ready. Never blocks. */
void feedInput(Input* input, const fd_set* readable, const fd_set* writable);

#endif
