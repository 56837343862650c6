/* Words and numbers as people type them, read and written alike in every locale. */
#ifndef SUNTIMER_CHOICE_WORDS_H
#define SUNTIMER_CHOICE_WORDS_H

#include <stddef.h>

/* Adds to a text, as far as there is room. */
void sunTimerWordsAppend(char* text, size_t size, const char* format, ...);

/* A table's rows have `stride` bytes and begin with a word, and the last has NULL there. */
const char* sunTimerWordsAt(const void* table, size_t stride, int row);

/* Adds the words of such a table as "a, b or c". Empty ones are left out. */
void sunTimerWordsAppendList(char* text, size_t size, const void* table, size_t stride);

/* Copies the text byte for byte in lower case, with blanks for all white space and "?" for what
 * else cannot be printed. Byte order marks and no-break spaces count as white. */
void sunTimerWordsNormalize(const char* text, char* copy);

/* Cuts off and returns the part of *rest before `separator`, without blanks at its ends. *rest
 * becomes what follows, or NULL. */
char* sunTimerWordsCut(char** rest, char separator);

/* The value of a word such as "2.5" or "1e-3" to six digits, or -1. */
double sunTimerWordsDecimal(const char* word);

/* Adds a number in a form that sunTimerWordsDecimal reads. */
void sunTimerWordsAppendDecimal(char* text, size_t size, double value);

#endif
