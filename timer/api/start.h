/* Starts the module as it is loaded. A static link may take any one file of this folder, so each
 * that records or reports includes this. */
#ifndef SUNTIMER_START_H
#define SUNTIMER_START_H

#include "../status.h"

#if defined(__GNUC__) || defined(__clang__)
/* The run begins when the library is loaded, or else at its first use. Through an exported function
 * this starts the copy that the loader has bound our symbols to. If that is another one, this copy
 * gets no calls and stays unstarted. */
__attribute__((constructor)) static void sunTimerLoaded(void) { (void)SUNTimer_Calls(0); }
#endif

#endif
