/* What exit.c and exit_signals.c share. They see to it that a process which ends without its exit
 * handlers still writes what it has recorded. */
#ifndef SUNTIMER_PRELOAD_EXIT_H
#define SUNTIMER_PRELOAD_EXIT_H

/* Marks a function that takes the place of the C library's. */
#define STANDS_IN __attribute__((visibility("default")))

/* A function of the C library, or of a library that is preloaded after us. It is looked up when we
 * are loaded, since dlsym is not safe in a signal handler, or else at an earlier use. */
typedef struct {
  const char* name;
  void (*address)(void);
} NextFunction;

void (*nextFunction(NextFunction* function))(void);

/* The next function after our stand-in `name`, with that one's type. */
#define NEXT(name) ((__typeof__(&(name)))nextFunction(&next_##name))

/* Looks up the functions that set a signal's action. */
void prepareSignals(void);

/* From now on, a signal that asks the process to end, and that the program leaves at its default,
 * first has the results written. */
void catchEndingSignals(void);

#endif
