/* The private view as a copy of the folders, with Landlock to forbid writes elsewhere. */
#ifndef SUNTIMER_VIEW_COPY_H
#define SUNTIMER_VIEW_COPY_H

#include "layout.h"

#define COPY_TMPDIR "/tmp" /* in the scratch folder: an empty one for TMPDIR */

enum { MAX_COPIED_GIB = 2, MAX_COPIED_FILES = 200000 };

/* Makes the copy, or undoes what the last run has changed in it. Returns NULL, or the newly
 * allocated cause of a failure. */
char* resetCopy(const Layout* layout);

/* The folders that a run may write to. A common folder is not among them if it holds a private
 * folder or a file that the command names, since Landlock can make no exception inside it. */
Paths writableBesideCopy(const Layout* layout);

/* Newly allocated. A word that is a path into a private folder, or has one after its first equals
 * sign, gets the path of the copy. */
char* wordForCopy(const Layout* layout, const char* word);

/* What follows the copy's root in a path that starts with it. */
const char* originalOfCopy(const Layout* layout, const char* path);

/* For a new process. Both return 0 or an errno. */
int forbidWritesOutside(const Paths* writable);
int enterCopy(const Layout* layout);

#endif
