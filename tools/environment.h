/* The environment for a program that the command starts, as entries NAME=value. */
#ifndef SUNTIMER_COMMAND_ENVIRONMENT_H
#define SUNTIMER_COMMAND_ENVIRONMENT_H

#include "texts.h"

/* A copy of this process's, with the settings in place. Those end in NULL, or are NULL. */
Texts copyEnvironment(const char* const* settings);

void setVariable(Texts* environment, const char* name, const char* value);

/* Sets it to two lists with colons, such as PATH, one after the other. Each may be NULL. */
void setList(Texts* environment, const char* name, const char* first, const char* second);

#endif
