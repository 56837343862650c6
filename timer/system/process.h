/* Facts about this process. Texts are cut to the size given, and are empty where unknown. */
#ifndef SUNTIMER_PROCESS_H
#define SUNTIMER_PROCESS_H

#include <stddef.h>

enum { SUNTIMER_MAX_PATH = 4096 };

int sunTimerProcessId(void);
void sunTimerProcessHost(char* text, size_t size);
void sunTimerProcessCommand(char* text, size_t size);

/* The time now, as in 2026-01-31T12:00:00Z. */
void sunTimerProcessDate(char* text, size_t size);

/* Nanoseconds of a clock that never steps back. */
long long sunTimerProcessMoment(void);

/* The current folder, and whether a path depends on it. */
void sunTimerProcessFolder(char* text, size_t size);
int sunTimerIsRelative(const char* path);

#endif
