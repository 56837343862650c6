/* The fields of a CSV file. */
#include "csv.h"

#include <math.h>
#include <string.h>

void putCsvText(const char* text, FILE* stream) {
  char first = text[strspn(text, " \t\r\n")];
  int formula = (first && strchr("=+-@", first)) || text[0] == '\t' || text[0] == '\r';
  int quoted = formula || strpbrk(text, ",;\"\t\r\n");
  if (quoted) putc('"', stream);
  if (formula) putc('\'', stream);
  for (const char* c = text; *c; c++) {
    if (*c == '"') putc('"', stream);
    putc(*c, stream);
  }
  if (quoted) putc('"', stream);
}

void putCsvNumber(double value, FILE* stream) {
  putc(',', stream);
  if (!isnan(value)) fprintf(stream, "%.15g", value);
}
