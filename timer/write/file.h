/* Files that appear whole or not at all. Each call returns a status, and after SUNTIMER_ERR_WRITE
 * errno holds the cause. */
#ifndef SUNTIMER_FILE_H
#define SUNTIMER_FILE_H

#include <stdio.h>

#include "../system/process.h"

typedef struct {
  FILE* stream;
  int descriptor;
  char path[SUNTIMER_MAX_PATH];
  char temporary[SUNTIMER_MAX_PATH + 32]; /* empty for a device or a pipe */
} sunTimerFile;

/* Open it, print to `stream`, then close it with the status of the printing: a failure leaves an
 * older file as it was. A failed open needs no close. */
int sunTimerFileOpen(sunTimerFile* file, const char* path);
int sunTimerFileClose(sunTimerFile* file, int status);

/* The same with no stream, for a caller that writes to `descriptor`. */
int sunTimerFileBegin(sunTimerFile* file, const char* path);
int sunTimerFileFinish(sunTimerFile* file, int status);

#endif
