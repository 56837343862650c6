/* What the first release's headers declared, and so what programs built with them rely on. Never
 * change this file. */
#ifndef SUNTIMER_FIRST_RELEASE_H
#define SUNTIMER_FIRST_RELEASE_H

#include <stdio.h>

#define SUNTIMER_SUCCESS 0
#define SUNTIMER_ERR_OFF (-1)
#define SUNTIMER_ERR_ARGUMENT (-2)
#define SUNTIMER_ERR_LIMIT (-3)
#define SUNTIMER_ERR_MEMORY (-4)
#define SUNTIMER_ERR_FORMAT (-5)
#define SUNTIMER_ERR_WRITE (-6)
#define SUNTIMER_ERR_MPI (-7)
#define SUNDIALS_TIMER_FEVAL 0
#define SUNDIALS_TIMER_LS_SETUP 1
#define SUNDIALS_TIMER_LS_SOLVE 2
#define SUNDIALS_TIMER_JACOBIAN_GENERATION 3
#define SUNDIALS_TIMER_JACOBIAN_FACTORIZATION 4
#define SUNDIALS_TIMER_FEVAL_JACOBIAN_GENERATION 5
#define SUNDIALS_TIMER_ATIMES 6
#define SUNDIALS_TIMER_FEVAL_LS_SOLVE 7
#define SUNDIALS_TIMER_PRE_SETUP 8
#define SUNDIALS_TIMER_FEVAL_PRE_SETUP 9
#define SUNDIALS_TIMER_PRE_SOLVE 10
#define SUNDIALS_TIMER_COUNT 128

typedef int (*sunTimerMove)(void* transport, void* bytes, int count, int peer, int sending);

int SUNTimer_Register(const char* name);
void SUNTimer_Start(int id);
double SUNTimer_Stop(int id);
double SUNTimer_Seconds(int id);
long long SUNTimer_Calls(int id);
void SUNTimer_Enable(int on);
void SUNTimer_Reset(void);
int SUNTimer_SetLabel(const char* key, const char* text);
int SUNTimer_SetValue(const char* key, double value);
int SUNTimer_SetComponentName(long long index, const char* name);
int SUNTimer_AddTopology(const char* name, int ndims, const int* sizes, const int* periodic,
                         const int* coords);
void SUNTimer_EnableTrace(int on);
int SUNTimer_Print(FILE* stream);
int SUNTimer_Write(const char* path);
double SUNTimer_ClassicValue(int id);
double SUNTimer_ClassicSum(int id);
double SUNTimer_ClassicSumReset(int id);
void SUNTimer_ClassicPrint(void);
int SUNTimer_WriteGroup(sunTimerMove move, void* transport, int rank, int size, int ndims,
                        const int* grid, const char* target);
const int* SUNTimer_TraceSwitch(void);

#endif
