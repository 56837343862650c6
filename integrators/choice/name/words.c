/* Reads and writes words and numbers. */
#include "words.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char digits[] = "0123456789";

void sunTimerWordsAppend(char* text, size_t size, const char* format, ...) {
  const size_t used = strlen(text);
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(text + used, size - used, format, arguments);
  va_end(arguments);
}

const char* sunTimerWordsAt(const void* table, size_t stride, int row) {
  const char* word = NULL;
  memcpy(&word, (const char*)table + row * stride, sizeof word);
  return word;
}

void sunTimerWordsAppendList(char* text, size_t size, const void* table, size_t stride) {
  const char* separator = "";
  for (int row = 0; sunTimerWordsAt(table, stride, row); row++) {
    const char* word = sunTimerWordsAt(table, stride, row);
    const int is_last = !sunTimerWordsAt(table, stride, row + 1);
    if (!*word) continue;
    sunTimerWordsAppend(text, size, "%s%s", is_last && *separator ? " or " : separator, word);
    separator = ", ";
  }
}

/* The bytes of the white space that `text` begins with. */
static size_t whiteBytes(const char* text) {
  if (strncmp(text, "\xEF\xBB\xBF", 3) == 0) return 3;
  if (strncmp(text, "\xC2\xA0", 2) == 0) return 2;
  return *text >= '\t' && *text <= '\r';
}

void sunTimerWordsNormalize(const char* text, char* copy) {
  size_t i = 0;
  while (text[i]) {
    const unsigned char c = (unsigned char)text[i];
    const size_t white = whiteBytes(text + i);
    if (white) {
      memset(copy + i, ' ', white);
    } else if (c >= 'A' && c <= 'Z') {
      copy[i] = (char)(c - 'A' + 'a');
    } else {
      copy[i] = (char)(c < ' ' || c > '~' ? '?' : c);
    }
    i += white ? white : 1;
  }
  copy[i] = '\0';
}

char* sunTimerWordsCut(char** rest, char separator) {
  char* word = *rest + strspn(*rest, " ");
  char* end = strchr(word, separator);
  *rest = end ? end + 1 : NULL;
  if (!end) end = word + strlen(word);
  while (end > word && end[-1] == ' ') end--;
  *end = '\0';
  return word;
}

double sunTimerWordsDecimal(const char* word) {
  const int whole = (int)strspn(word, digits);
  const char* fraction = word + whole + (word[whole] == '.');
  const int places = (int)strspn(fraction, digits);
  const char* rest = fraction + places;
  long exponent = 0;
  if (*rest == 'e') {
    const char* power = rest + 1 + (rest[1] == '-' || rest[1] == '+');
    const size_t length = strspn(power, digits);
    if (length < 1 || length > 3) return -1;
    exponent = strtol(rest + 1, NULL, 10);
    rest = power + length;
  }
  if (*rest || whole + places < 1 || whole + places > 40) return -1;

  char text[64]; /* with no decimal point, since strtod takes the locale's */
  snprintf(text, sizeof text, "%.*s%.*se%ld", whole, word, places, fraction, exponent - places);
  snprintf(text, sizeof text, "%g", strtod(text, NULL));
  return strtod(text, NULL);
}

void sunTimerWordsAppendDecimal(char* text, size_t size, double value) {
  char local[32];
  snprintf(local, sizeof local, "%g", value);
  const int whole = (int)strspn(local, "0123456789e+-");
  const char* fraction = local + whole + strcspn(local + whole, digits);
  sunTimerWordsAppend(text, size, "%.*s%s%s", whole, local, *fraction ? "." : "", fraction);
}
