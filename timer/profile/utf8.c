/* Users' bytes as valid UTF-8. */
#include "utf8.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int sunTimerUtf8Length(const char* text) {
  static const unsigned long smallest[] = {0, 0, 0x80, 0x800, 0x10000};
  const unsigned char* byte = (const unsigned char*)text;
  if (byte[0] < 0x80) return 1;
  if (byte[0] < 0xC0 || byte[0] > 0xF4) return 0;
  const int length = byte[0] < 0xE0 ? 2 : byte[0] < 0xF0 ? 3 : 4;
  unsigned long code = byte[0] & (0x7FU >> length);
  for (int i = 1; i < length; i++) {
    if ((byte[i] & 0xC0) != 0x80) return 0;
    code = code << 6 | (byte[i] & 0x3FU);
  }
  const int surrogate = code >= 0xD800 && code <= 0xDFFF;
  return code < smallest[length] || code > 0x10FFFF || surrogate ? 0 : length;
}

/* Writes the valid form to `out`, unless that is NULL, and returns its length. */
static size_t spell(const char* text, char* out) {
  size_t size = 0;
  while (*text) {
    const size_t length = (size_t)sunTimerUtf8Length(text);
    if (out && length) memcpy(out + size, text, length);
    if (out && !length) snprintf(out + size, 5, "\\x%02X", (unsigned char)*text);
    size += length ? length : 4;
    text += length ? length : 1;
  }
  return size;
}

char* sunTimerValidUtf8(const char* text) {
  char* copy = malloc(spell(text, NULL) + 1);
  if (copy) copy[spell(text, copy)] = '\0';
  return copy;
}
