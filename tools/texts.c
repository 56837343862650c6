#include "texts.h"

#include <stdlib.h>
#include <string.h>

#include "command.h"
#include "write/write.h"

void addText(Texts* texts, char* text) {
  texts->items = need(sunTimerGrow(texts->items, texts->count + 1, sizeof text));
  texts->items[texts->count++] = text;
}

int hasText(const Texts* texts, const char* text) {
  for (int i = 0; i < texts->count; i++) {
    if (strcmp(texts->items[i], text) == 0) return 1;
  }
  return 0;
}

void freeList(char** list) {
  for (char** item = list; item && *item; item++) free(*item);
  free(list);
}

int compareTexts(const void* left, const void* right) {
  return strcmp(*(char* const*)left, *(char* const*)right);
}

int startsWith(const char* text, const char* start) { return !strncmp(text, start, strlen(start)); }

char* plainText(const char* text) {
  char* plain = NULL;
  size_t size = 0;
  FILE* memory = need(open_memstream(&plain, &size));
  sunTimerPutPlain(text, memory);
  fclose(memory);
  return need(plain);
}
