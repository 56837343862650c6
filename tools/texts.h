/* Texts, and lists of them. */
#ifndef SUNTIMER_TEXTS_H
#define SUNTIMER_TEXTS_H

/* All zeros is empty. */
typedef struct {
  char** items; /* for freeList; they end in NULL once there is one */
  int count;
} Texts;

/* Takes over an allocated text. */
void addText(Texts* texts, char* text);

int hasText(const Texts* texts, const char* text);

/* Frees a list that ends in NULL, with its texts. Takes NULL too. */
void freeList(char** list);

/* For qsort and bsearch, on items that start with a pointer to a text. */
int compareTexts(const void* left, const void* right);

int startsWith(const char* text, const char* start);

/* What sunTimerPutPlain would print, newly allocated. */
char* plainText(const char* text);

#endif
