/* SUNTIMER_CHECK_JACOBIAN=1: holds the program's Jacobian or J*v against its function. */
#ifndef SUNTIMER_JACOBIAN_CHECK_H
#define SUNTIMER_JACOBIAN_CHECK_H

#include "preload/alter/hook.h"

extern const Hooks jacobianCheckHooks;

#endif
