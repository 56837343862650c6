/* What the verbs of the suntimer command share. */
#ifndef SUNTIMER_COMMAND_H
#define SUNTIMER_COMMAND_H

#include <getopt.h>
#include <stdarg.h>
#include <time.h>

#include "profile/profile.h"

enum { EXIT_OK = 0, EXIT_FAILED = 1, EXIT_USAGE = 2 };

/* Ends a verb as a failure would, and the command with EXIT_OK. */
enum { HELP_GIVEN = -1 };

/* Prints a verb's help, and returns HELP_GIVEN. */
int giveHelp(const char* help);

/* A verb gets its own name as argv[0], answers --help with an example, and returns the exit
 * status. */
int verbRun(int argc, char** argv);
int verbAttach(int argc, char** argv);
int verbReport(int argc, char** argv);
int verbCompare(int argc, char** argv);
int verbSweep(int argc, char** argv);
int verbTune(int argc, char** argv);
int verbMerge(int argc, char** argv);
int verbListing(int argc, char** argv);
int verbTrace(int argc, char** argv);

/* Prints "suntimer: " and the message on stderr as one line, control characters made visible.
 * Returns EXIT_USAGE. */
int complain(const char* format, ...) __attribute__((format(printf, 1, 2)));

/* Returns the result of an allocation, or ends the command with a message if it is NULL. */
void* need(void* allocated);

/* A newly allocated string. */
char* formatted(const char* format, ...) __attribute__((format(printf, 1, 2)));
char* formattedList(const char* format, va_list arguments) __attribute__((format(printf, 1, 0)));

/* Appends to a string that is NULL or was allocated. */
void append(char** text, const char* format, ...) __attribute__((format(printf, 2, 3)));

/* getopt_long for a verb, with `letters` starting ":" or "+:". After a complaint about an unknown
 * option or a missing value it returns '?'. */
int nextOption(int argc, char** argv, const char* letters, const struct option* options);

/* Whether the text, but for spaces around it and an optional `unit` after it, is a finite number.
 */
int parseNumber(const char* text, const char* unit, double* value);

/* The exit status for the status of writing a file, after a complaint if that failed. Call it
 * straight after sunTimerFileOpen, sunTimerFileClose or sunTimerWriteFile: it reads errno. */
int checkWritten(const char* path, int status);

/* The profile in a run file, or NULL after a complaint that names the file and the cause. */
sunTimerProfile* readRun(const char* path);

/* A new profile of a process that had no timers, and took so long. */
sunTimerProfile* untimedProfile(double seconds);

/* Writes a profile in the format of the path's extension, which must be a known one.
 * A run file that readRun would refuse is not written. Returns the exit status. */
int writeRun(const sunTimerProfile* profile, const char* path);

/* The time on a clock, and on the monotonic one. */
double secondsOn(clockid_t clock);
double secondsNow(void);

/* Of two numbers, as qsort wants it. */
#define ORDER(a, b) (((a) > (b)) - ((a) < (b)))

#endif
