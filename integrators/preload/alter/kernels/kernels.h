/* Gives a solver's serial vectors and its dense LU our kernels, under `:kernels=simd`. */
#ifndef SUNTIMER_PRELOAD_KERNELS_H
#define SUNTIMER_PRELOAD_KERNELS_H

#include "preload/alter/hook.h"

extern const Hooks kernelHooks;

#endif
