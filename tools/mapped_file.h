/* A file's bytes, read in place. */
#ifndef SUNTIMER_MAPPED_FILE_H
#define SUNTIMER_MAPPED_FILE_H

#include <stddef.h>

/* A regular file, mapped into memory. */
typedef struct {
  const char* data;
  size_t size;
  long long modified; /* nanoseconds since 1970 */
} Bytes;

/* Returns 0, or an errno value and no bytes. */
int mapFile(const char* path, Bytes* bytes);
void unmapFile(Bytes* bytes);

/* The first place of a text in the bytes, from `start` on if that is not NULL; or NULL. */
const char* findText(const Bytes* bytes, const char* start, const char* text);

#endif
