/* Asks the dynamic loader which libraries a binary would load. No code of the binary runs. */
#ifndef SUNTIMER_LOADER_H
#define SUNTIMER_LOADER_H

typedef struct {
  char* name; /* as the binary asks for it */
  char* path; /* NULL if it is not found */
} Library;

typedef struct {
  Library* items;
  int count;
} Libraries;

/* What a program or shared library loads, and with it the library `also` unless that is NULL.
 * `search` stands in for LD_LIBRARY_PATH unless it is NULL. There are none for another kind of
 * file, or with another loader than glibc's. */
Libraries librariesOf(const char* binary, const char* also, const char* search);
void freeLibraries(Libraries* libraries);

/* Puts a folder first on this process's LD_LIBRARY_PATH. */
void prependSearch(const char* folder);

/* LD_LIBRARY_PATH without the first entry for a folder, newly allocated. */
char* searchWithout(const char* folder);

/* The file that a shell would start for this word, as a newly allocated real path; or NULL. */
char* findProgram(const char* word);

/* What follows a path's last slash. */
const char* lastName(const char* path);

#endif
