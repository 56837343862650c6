/* The module's life in a process: its start, forks, and the exit. */
#ifndef SUNTIMER_RECORD_PROCESS_H
#define SUNTIMER_RECORD_PROCESS_H

/* Starts the module if it has not started. */
void sunTimerBegin(void);

#endif
