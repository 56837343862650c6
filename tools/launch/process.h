/* Starts the command's process, and sees it to its end. */
#ifndef SUNTIMER_LAUNCH_PROCESS_H
#define SUNTIMER_LAUNCH_PROCESS_H

#include "live/monitor.h"
#include "types.h"

/* Fills the outcome's members from start_error to seconds. A refusal in the notes of the
 * monitor's folder ends it. Returns the exit status, which a program that fails or cannot be
 * started leaves at EXIT_OK. */
int runProcess(const Launch* launch, Monitor* monitor, char* const* environment, Outcome* outcome);

#endif
