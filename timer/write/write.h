/* The writers, and the one way in which a file comes to be. */
#ifndef SUNTIMER_WRITE_H
#define SUNTIMER_WRITE_H

#include <stdio.h>

#include "../profile/profile.h"
#include "../status.h"
#include "file.h"

/* A writer prints a profile and returns a status. Its caller has set the C locale, and checks the
 * stream for errors. */
typedef int (*sunTimerWriter)(const sunTimerProfile* profile, FILE* stream);

int sunTimerWriteText(const sunTimerProfile* profile, FILE* stream);
int sunTimerWriteJson(const sunTimerProfile* profile, FILE* stream);
int sunTimerWriteCube(const sunTimerProfile* profile, FILE* stream);

/* Sets the URL under which CUBE files look for the manual: none for NULL or "". The text is not
 * copied. Call it before any thread writes. */
void sunTimerSetCubeMirror(const char* url);

/* Whether the path ends in this lower-case extension, such as ".json", in any letter case. */
int sunTimerHasExtension(const char* path, const char* extension);

/* The writer for a path's extension, or NULL. */
sunTimerWriter sunTimerWriterFor(const char* path);

/* Opens, writes and closes a file of file.h in one call. */
int sunTimerWriteFile(const sunTimerProfile* profile, sunTimerWriter writer, const char* path);

/* Prints valid UTF-8 as a JSON string, quotes included. */
void sunTimerPutJsonString(const char* text, FILE* stream);

/* Prints valid UTF-8 for a terminal, with control characters spelt \xNN, and returns the number of
 * characters. With a NULL stream it only counts. */
int sunTimerPutPlain(const char* text, FILE* stream);

#endif
