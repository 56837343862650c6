/* The interface without SUNDIALS_USE_INSTRUMENTATION: nothing is recorded, and queries give 0. */
#include "api/trace_switch.h"
#include "system/atomic.h"
#include "write/classic.h"

/* Statement traces need no instrumentation, so their switch works here too. */
static int tracing = 1;

void SUNTimer_EnableTrace(int on) { SUNTIMER_POKE(tracing, on != 0); }
const int* SUNTimer_TraceSwitch(void) { return &tracing; }

void SUNTimer_ClassicPrint(void) { sunTimerWriteClassic(NULL, stdout); }

/* clang-format off */
int SUNTimer_Print(FILE* stream) { (void)stream; return SUNTIMER_ERR_OFF; }
int SUNTimer_Write(const char* path) { (void)path; return SUNTIMER_ERR_OFF; }

int SUNTimer_Register(const char* name) { (void)name; return 0; }
void SUNTimer_Start(int id) { (void)id; }
double SUNTimer_Stop(int id) { (void)id; return 0; }
double SUNTimer_Seconds(int id) { (void)id; return 0; }
long long SUNTimer_Calls(int id) { (void)id; return 0; }
void SUNTimer_Enable(int on) { (void)on; }
void SUNTimer_Reset(void) {}
double SUNTimer_ClassicValue(int id) { (void)id; return 0; }
double SUNTimer_ClassicSum(int id) { (void)id; return 0; }
double SUNTimer_ClassicSumReset(int id) { (void)id; return 0; }

int SUNTimer_SetLabel(const char* key, const char* text) { (void)key; (void)text; return 0; }
int SUNTimer_SetValue(const char* key, double value) { (void)key; (void)value; return 0; }
int SUNTimer_SetComponentName(long long index, const char* name) { (void)index; (void)name; return 0; }
int SUNTimer_AddTopology(const char* name, int ndims, const int* sizes, const int* periodic,
                         const int* coords) {
  (void)name; (void)ndims; (void)sizes; (void)periodic; (void)coords;
  return 0;
}
/* clang-format on */
