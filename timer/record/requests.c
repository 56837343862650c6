/* What a program asks of the recording as a whole: to pause it, to reset it, or to report. */
#include "../status.h"
#include "calling_thread.h"
#include "output.h"
#include "process.h"

void SUNTimer_Enable(int on) {
  sunTimerBegin();
  sunTimerRecordersEnable(on);
}

void SUNTimer_Reset(void) {
  sunTimerSettle(SUNTIMER_STACK());
  sunTimerRecordersReset();
  sunTimerAttachIfKnown();
}

int SUNTimer_Print(FILE* stream) {
  if (!stream) return SUNTIMER_ERR_ARGUMENT;
  sunTimerSettle(SUNTIMER_STACK());
  return sunTimerOutputRequest(stream, NULL);
}

int SUNTimer_Write(const char* path) {
  if (!path) return SUNTIMER_ERR_ARGUMENT;
  sunTimerSettle(SUNTIMER_STACK());
  return sunTimerOutputRequest(NULL, path);
}
