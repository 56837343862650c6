/* Users' text on a terminal. */
#include "../profile/utf8.h"
#include "write.h"

int sunTimerPutPlain(const char* text, FILE* stream) {
  int width = 0;
  while (*text) {
    const unsigned char* byte = (const unsigned char*)text;
    const int length = sunTimerUtf8Length(text);
    /* The controls from U+0080 to U+009F start escape sequences too. */
    const int control = byte[0] < 0x20 || byte[0] == 0x7F || (byte[0] == 0xC2 && byte[1] < 0xA0);
    if (length && !control) {
      if (stream) fwrite(text, 1, (size_t)length, stream);
      width++;
    } else {
      if (stream) fprintf(stream, "\\x%02X", byte[length == 2]);
      width += 4;
    }
    text += length ? length : 1;
  }
  return width;
}
