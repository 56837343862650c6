/* Lists of real paths, and what lies in them. */
#ifndef SUNTIMER_VIEW_PATHS_H
#define SUNTIMER_VIEW_PATHS_H

#include "texts.h"

/* Each once, and a folder before what it holds. */
typedef Texts Paths;

/* Adds the real path of what exists. Anything else, and NULL, is left out. */
void addPath(Paths* paths, const char* path);

/* Whether `path` is the folder or lies below it. Both are absolute. */
int liesIn(const char* path, const char* folder);

int liesInAny(const char* path, const Paths* folders);
int holdsAny(const char* folder, const Paths* paths);

/* The real path of the file, or of its nearest folder that exists. It is newly allocated. */
char* nearestExisting(const char* path);

#endif
