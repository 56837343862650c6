/* Files, folders and paths. */
#ifndef SUNTIMER_FOLDER_H
#define SUNTIMER_FOLDER_H

#include <limits.h>
#include <sys/types.h>

#include "texts.h"

/* A path from a format, which lasts to the end of the block. One that is cut off for its length is
 * still too long for the system, and so leads to no other file. */
#define PATH(...) spellPath((char[PATH_MAX + 1]){0}, __VA_ARGS__)
const char* spellPath(char* text, const char* format, ...) __attribute__((format(printf, 2, 3)));

/* The paths of a folder's entries, but for hidden ones, sorted and ending in NULL, for freeList.
 * Returns NULL, with errno set, if the folder cannot be read. */
char** listFolder(const char* folder);

/* The same with the hidden ones, in any order. */
char** listAll(const char* folder);

/* Makes a folder and those above it. */
void makeFolders(const char* path, mode_t mode);

/* A new folder in `root` whose name starts with `stem`, or NULL after a complaint. */
char* makeTemporaryFolder(const char* root, const char* stem);

/* Also where a program has taken its own rights away. It follows no link. */
void removeTree(const char* path);

/* The same, and frees the name. Takes NULL too. */
void removeTemporaryFolder(char* folder);

int isFolder(const char* path);

/* Whether both paths exist and lead to one file or folder. */
int isSameFile(const char* a, const char* b);

/* The file that a shell would start for this word, as a newly allocated real path; or NULL. */
char* findProgram(const char* word);

/* What follows a path's last slash. */
const char* lastName(const char* path);

/* When a file was last written, in nanoseconds since 1970; 0 if it is not there. */
long long modifiedTime(const char* path);

/* The pieces of a file, such as its lines, each without the character that ends it. There are none
 * if it cannot be read. */
Texts readPieces(const char* path, char end);

/* Writes a file whole or not at all. Returns the exit status. */
int saveText(const char* path, const char* text);

#endif
