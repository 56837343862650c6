/* Folders and paths. */
#ifndef SUNTIMER_FOLDER_H
#define SUNTIMER_FOLDER_H

#include "texts.h"

/* The paths of a folder's entries, but for hidden ones, sorted and ending in NULL, for freeList.
 * Returns NULL, with errno set, if the folder cannot be read. */
char** listFolder(const char* folder);

int isFolder(const char* path);

/* Whether both paths exist and lead to one file or folder. */
int isSameFile(const char* a, const char* b);

/* The file that a shell would start for this word, as a newly allocated real path; or NULL. */
char* findProgram(const char* word);

/* What follows a path's last slash. */
const char* lastName(const char* path);

#endif
