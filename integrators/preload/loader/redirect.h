/* Puts thunks in the place of a library's functions. All of this is for the loader's turn, which
 * one thread has at a time.
 *
 * The preload library exports none of SUNDIALS' names. If it did, it would have to guess which
 * library each call is meant for, and a program that asks whether a function exists would find
 * ours. Instead it changes the symbol table of each library that it recognizes, and the addresses
 * that the loader has already handed out. So the loader still decides who calls whom, and any other
 * library is never touched. */
#ifndef SUNTIMER_PRELOAD_REDIRECT_H
#define SUNTIMER_PRELOAD_REDIRECT_H

#include "library.h"
#include "thunks.h"

/* Plans a thunk for the function of this name, if the binding's library has it. The binding needs
 * no target. */
void redirectPlan(const char* name, Binding binding);

/* Carries out the plan whole or not at all, so that no change to a solver goes unseen. It takes the
 * library over. Returns NULL, or why the plan could not be carried out. */
const char* redirectLibrary(Library* library);

int isRedirected(const Object* object);

/* Frees the thunks of the libraries that the loader has unloaded. */
void redirectForgetUnloaded(void);

#endif
