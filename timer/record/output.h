/* The reports that the environment asks for. */
#ifndef SUNTIMER_OUTPUT_H
#define SUNTIMER_OUTPUT_H

/* Notes the current folder, to which relative paths stay tied. */
void sunTimerOutputStart(void);
void sunTimerOutputForked(void);
int sunTimerOutputIsChild(void);

/* This process's path for a pattern, in SUNTIMER_MAX_PATH bytes; false after a message. */
int sunTimerOutputPath(const char* pattern, char* path);

/* Says on stderr why a target was not written. Returns the status. */
int sunTimerOutputFailed(const char* target, int status);

void sunTimerOutputIfDue(void);
void sunTimerOutputAtExit(void);

#endif
