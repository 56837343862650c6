/* Which solves of a process are kept, each in a mapped file, so that it outlasts any end of the
 * process.
 *
 * Two runs must keep the same solves. A process therefore keeps some by their ordinal, which serves
 * where solves follow from each other, and some by the hash of their start, which serves where a
 * pool deals them out in any order. */
#ifndef SUNTIMER_SOLUTION_FILES_H
#define SUNTIMER_SOLUTION_FILES_H

#include "solution_format.h"

enum { SOLVES_BY_ORDINAL = 16, SOLVES_BY_START = 16 };

typedef struct SolutionFile SolutionFile;

/* Counts a solve, and makes its file in the folder if it is to be kept; else returns NULL.
 * `header` gives all but the members that describe the process. Another solve's file may go. */
SolutionFile* openSolutionFile(const char* folder, SolutionHeader header);

/* The file's content, or NULL in the child of a fork, which must leave it to its parent. */
SolutionHeader* solutionContent(const SolutionFile* file);

/* The caller writes no more. Accepts NULL. */
void closeSolutionFile(SolutionFile* file);

#endif
