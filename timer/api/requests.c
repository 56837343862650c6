/* What a program asks of the recording as a whole: to pause it, to reset it, or to report. */
#include "../process/output.h"
#include "../process/trace.h"
#include "../status.h"
#include "settle.h"
#include "start.h"
#include "trace_switch.h"

void SUNTimer_Enable(int on) {
  sunTimerBegin();
  sunTimerRecordersEnable(on);
}

void SUNTimer_EnableTrace(int on) { SUNTIMER_POKE(sunTimerTracing, on != 0); }
const int* SUNTimer_TraceSwitch(void) { return &sunTimerTracing; }

void SUNTimer_Reset(void) {
  sunTimerSettle(SUNTIMER_STACK());
  sunTimerRecordersReset();
  sunTimerAttachIfKnown();
}

int SUNTimer_Print(FILE* stream) {
  if (!stream) return SUNTIMER_ERR_ARGUMENT;
  sunTimerSettle(SUNTIMER_STACK());
  return sunTimerOutputPrint(stream);
}

int SUNTimer_Write(const char* path) {
  if (!path) return SUNTIMER_ERR_ARGUMENT;
  sunTimerSettle(SUNTIMER_STACK());
  return sunTimerOutputWrite(path);
}
