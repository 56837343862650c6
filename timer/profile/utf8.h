/* Users' bytes as valid UTF-8. */
#ifndef SUNTIMER_UTF8_H
#define SUNTIMER_UTF8_H

/* The length of the character at `text`, or 0 if its bytes are not valid UTF-8. */
int sunTimerUtf8Length(const char* text);

/* A newly allocated copy with each invalid byte spelt \xNN, or NULL. */
char* sunTimerValidUtf8(const char* text);

#endif
