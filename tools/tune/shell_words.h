/* Spells a command so that it can be pasted into a shell. */
#ifndef SUNTIMER_SHELL_WORDS_H
#define SUNTIMER_SHELL_WORDS_H

/* Appends a space and the word, as valid UTF-8 without control characters. */
void appendShellWord(char** text, const char* word);

#endif
