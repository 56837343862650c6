/* The reports that the program asks for. */
#include "output.h"
#include "recorder.h"

static int request(FILE* stream, const char* path, const void* stack) {
  sunTimerBegin();
  if (sunTimerMine) sunTimerEntriesCheck(sunTimerMine, stack);
  return sunTimerOutputRequest(stream, path);
}

int SUNTimer_Print(FILE* stream) { return request(stream, NULL, SUNTIMER_STACK()); }
int SUNTimer_Write(const char* path) { return request(NULL, path, SUNTIMER_STACK()); }
