/* Asks the dynamic loader which libraries a binary would load. No code of the binary runs. */
#ifndef SUNTIMER_LIBRARIES_H
#define SUNTIMER_LIBRARIES_H

typedef struct {
  char* name; /* as the binary asks for it */
  char* path; /* NULL if it is not found */
} Library;

typedef struct {
  Library* items;
  int count;
} Libraries;

/* What a program or shared library loads. There are none for another kind of file. */
Libraries librariesOf(const char* binary);
void freeLibraries(Libraries* libraries);

#endif
