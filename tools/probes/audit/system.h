/* The little of a C library that the audit library needs. It links none: the loader would give it
 * a second copy, which costs every process time, and makes Valgrind report errors. */
#ifndef SUNTIMER_AUDIT_SYSTEM_H
#define SUNTIMER_AUDIT_SYSTEM_H

#include <link.h>
#include <stddef.h>
#include <sys/syscall.h>

/* Returns the result, or a negative errno. */
long systemCall(long number, long a, long b, long c, long d, long e, long f);

/* Reads from the start of a file until the buffer is full. Returns the bytes read, or -1. */
long readFile(const char* path, void* buffer, size_t size);

/* Runs a program and waits for its end. No signal handler runs in the child. */
void runProgram(const char* const* argv, const char* const* environment);

size_t lengthOf(const char* text);
int isEqual(const char* a, const char* b);

/* What follows `start` in the text; NULL if the text is NULL or starts otherwise. */
const char* after(const char* text, const char* start);

/* These append to the text in a buffer of `size` bytes, and return whether all of it fitted. */
int appendText(char* buffer, size_t size, const char* text);
int appendNumber(char* buffer, size_t size, size_t number);

/* The environment with which the process started. */
extern char** initial_environment;

/* Its entry that starts so, as in "NAME=", or NULL. */
const char* findSetting(const char* start);

/* The value in that entry, or "". */
const char* settingValue(const char* start);

#endif
