/* The environment for a program that the command starts. */
#ifndef SUNTIMER_COMMAND_ENVIRONMENT_H
#define SUNTIMER_COMMAND_ENVIRONMENT_H

typedef struct {
  char** entries; /* NAME=value, ending in NULL; for freeList */
  int count;
} Environment;

/* A copy of this process's, with the settings in place. Those end in NULL, or are NULL. */
Environment copyEnvironment(const char* const* settings);

void setVariable(Environment* environment, const char* name, const char* value);

/* Puts an item before or after those that this process has in a list with colons, such as PATH. */
void prependToVariable(Environment* environment, const char* name, const char* item);
void appendToVariable(Environment* environment, const char* name, const char* item);

#endif
