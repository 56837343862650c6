/* Spells a command so that it can be pasted into a shell. */
#ifndef SUNTIMER_SHELL_WORDS_H
#define SUNTIMER_SHELL_WORDS_H

/* Newly allocated, and valid UTF-8 without control characters. */
char* commandLine(char* const* command);

#endif
