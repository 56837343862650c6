/* The writers, and the one way in which a file comes to be. */
#ifndef SUNTIMER_WRITE_H
#define SUNTIMER_WRITE_H

#include <stdio.h>

#include "../profile/profile.h"
#include "../status.h"

/* A writer prints a profile and returns a status. Its caller has set the C locale, and checks the
 * stream for errors. */
typedef int (*sunTimerWriter)(const sunTimerProfile* profile, FILE* stream);

int sunTimerWriteText(const sunTimerProfile* profile, FILE* stream);
int sunTimerWriteJson(const sunTimerProfile* profile, FILE* stream);
int sunTimerWriteCube(const sunTimerProfile* profile, FILE* stream);

/* Whether the path ends in this lower-case extension, such as ".json", in any letter case. */
int sunTimerHasExtension(const char* path, const char* extension);

/* The writer for a path's extension, or NULL. */
sunTimerWriter sunTimerWriterFor(const char* path);

/* A file that appears whole or not at all. Open it, print to `stream`, then close it with the
 * status of the printing: a failure leaves an older file as it was. Both calls return a status, and
 * after SUNTIMER_ERR_WRITE errno holds the cause. A failed open needs no close. */
typedef struct {
  FILE* stream;
  char *path, *temporary;
} sunTimerFile;

int sunTimerFileOpen(sunTimerFile* file, const char* path);
int sunTimerFileClose(sunTimerFile* file, int status);

/* Open, write and close in one call. */
int sunTimerWriteFile(const sunTimerProfile* profile, sunTimerWriter writer, const char* path);

/* Prints valid UTF-8 as a JSON string, quotes included. */
void sunTimerPutJsonString(const char* text, FILE* stream);

/* Prints valid UTF-8 for a terminal, with control characters spelt \xNN, and returns the number of
 * characters. With a NULL stream it only counts. */
int sunTimerPutPlain(const char* text, FILE* stream);

#endif
