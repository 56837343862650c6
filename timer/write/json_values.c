/* Prints the values of the run file. */
#include "json_values.h"

#include <math.h>
#include <stdlib.h>

#include "write.h"

void sunTimerPutJsonString(const char* text, FILE* stream) {
  putc('"', stream);
  for (const unsigned char* c = (const unsigned char*)text; *c; c++) {
    if (*c == '"' || *c == '\\') {
      fprintf(stream, "\\%c", *c);
    } else if (*c < 0x20) {
      fprintf(stream, "\\u%04x", *c);
    } else {
      putc(*c, stream);
    }
  }
  putc('"', stream);
}

/* Prints a number so that it reads back the same. JSON has no NaN or infinity: they are strings. */
static void putNumber(double value, FILE* stream) {
  char text[32];
  if (!isfinite(value)) {
    fputs(isnan(value) ? "\"nan\"" : value > 0 ? "\"inf\"" : "\"-inf\"", stream);
    return;
  }
  snprintf(text, sizeof text, "%.15g", value);
  if (strtod(text, NULL) != value) snprintf(text, sizeof text, "%.17g", value);
  fputs(text, stream);
}

void sunTimerJsonNumber(const char* before, double value, FILE* stream) {
  fputs(before, stream);
  putNumber(value, stream);
}

void sunTimerJsonString(const char* before, const char* text, FILE* stream) {
  fputs(before, stream);
  sunTimerPutJsonString(text, stream);
}

void sunTimerJsonKnown(const char* before, double value, FILE* stream) {
  if (!isnan(value)) sunTimerJsonNumber(before, value, stream);
}

void sunTimerJsonFacts(const char* before, const sunTimerFacts* facts, int ranges, FILE* stream) {
  fprintf(stream, "%s{", before);
  for (int i = 0; i < facts->count; i++) {
    const sunTimerFact* fact = &facts->items[i];
    sunTimerJsonString(i ? ", " : "", fact->key, stream);
    if (fact->text) {
      sunTimerJsonString(": ", fact->text, stream);
    } else if (ranges) {
      sunTimerJsonNumber(": {\"min\": ", fact->value, stream);
      sunTimerJsonNumber(", \"max\": ", fact->max, stream);
      putc('}', stream);
    } else {
      sunTimerJsonNumber(": ", fact->value, stream);
    }
  }
  putc('}', stream);
}
