/* The content of a folder. */
#ifndef SUNTIMER_FOLDER_H
#define SUNTIMER_FOLDER_H

/* The paths of a folder's entries, but for hidden ones, sorted and ending in NULL. Returns NULL,
 * with errno set, if the folder cannot be read. */
char** listFolder(const char* folder);

/* Frees such a list, or NULL. */
void freeList(char** list);

int isFolder(const char* path);

/* Whether both paths exist and lead to one file or folder. */
int isSameFile(const char* a, const char* b);

#endif
