/* Reads and writes the coordinate format of Matrix Market. */
#include "market.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
  FILE* file;
  char text[256]; /* the start of the present line, in lower case */
  long number;
  int is_symmetric;
  int *rows, *columns;
  int count, capacity;
} Reader;

static const char blanks[] = " \t";

/* Lines may end in any of the usual ways. Returns 0 at the end, or at a byte that no text has. */
static int readLine(Reader* reader) {
  size_t length = 0;
  int c = getc(reader->file);
  if (c == EOF) return 0;
  for (; c != EOF && c != '\n' && c != '\r'; c = getc(reader->file)) {
    if (c == '\0') return 0;
    if (c >= 'A' && c <= 'Z') c += 'a' - 'A';
    if (length < sizeof reader->text - 1) reader->text[length++] = (char)c;
  }
  if (c == '\r') {
    c = getc(reader->file);
    if (c != '\n') ungetc(c, reader->file);
  }
  reader->text[length] = '\0';
  reader->number++;
  return 1;
}

/* Reads the next line that is neither blank nor a comment. Returns how many of the `count` whole
 * numbers it begins with, or EOF. */
static int readNumbers(Reader* reader, long long* numbers, int count) {
  char* text = NULL;
  do {
    if (!readLine(reader)) return EOF;
    text = reader->text + strspn(reader->text, blanks);
  } while (!*text || *text == '%');
  for (int i = 0; i < count; i++) {
    char* end = NULL;
    numbers[i] = strtoll(text, &end, 10);
    if (end == text || (*end && !strchr(blanks, *end))) return i;
    text = end;
  }
  return count;
}

static int addEntry(Reader* reader, long long row, long long column) {
  if (reader->count == reader->capacity) {
    if (reader->capacity > INT_MAX / 2) return -1;
    reader->capacity = reader->capacity ? 2 * reader->capacity : 1024;
    int* rows = realloc(reader->rows, (size_t)reader->capacity * sizeof *rows);
    if (rows) reader->rows = rows;
    int* columns = realloc(reader->columns, (size_t)reader->capacity * sizeof *columns);
    if (columns) reader->columns = columns;
    if (!rows || !columns) return -1;
  }
  reader->rows[reader->count] = (int)row - 1;
  reader->columns[reader->count] = (int)column - 1;
  reader->count++;
  return 0;
}

#define FAIL(...) (snprintf(why, size, __VA_ARGS__), -1)

static int readEntries(Reader* reader, int unknowns, char* why, size_t size) {
  if (!readLine(reader) || !strstr(reader->text, "%matrixmarket") ||
      !strstr(reader->text, "coordinate")) {
    if (ferror(reader->file)) return FAIL("%s", strerror(errno));
    return FAIL("it does not begin with '%%%%MatrixMarket matrix coordinate'");
  }
  reader->is_symmetric = strstr(reader->text, "symmetric") || strstr(reader->text, "hermitian");
  long long sizes[3];
  if (readNumbers(reader, sizes, 3) != 3 || sizes[2] < 0) {
    return FAIL("line %ld does not give rows, columns and entries", reader->number);
  }
  if (sizes[0] != unknowns || sizes[1] != unknowns) {
    return FAIL("it is %lld by %lld, but there are %d unknowns", sizes[0], sizes[1], unknowns);
  }
  long long entries = 0;
  for (;; entries++) {
    long long at[2];
    const int numbers = readNumbers(reader, at, 2);
    if (numbers == EOF) break;
    if (numbers != 2 || at[0] < 1 || at[0] > unknowns || at[1] < 1 || at[1] > unknowns) {
      return FAIL("line %ld is no row and column from 1 to %d", reader->number, unknowns);
    }
    if (addEntry(reader, at[0], at[1]) ||
        (reader->is_symmetric && addEntry(reader, at[1], at[0]))) {
      return FAIL("there is not enough memory");
    }
  }
  return entries == sizes[2] ? 0
                             : FAIL("it announces %lld entries but has %lld", sizes[2], entries);
}

static sunTimerSparseStatus sortEntries(const Reader* reader, int n, sunTimerSparse* pattern) {
  sunTimerSparse by_rows = {.start = NULL};
  if (sunTimerSparseCreate(&by_rows, n, n, reader->count, 0)) return SPARSE_NO_MEMORY;
  int* end = by_rows.start;
  for (int k = 0; k < reader->count; k++) end[reader->rows[k]]++;
  for (int i = 0; i < n; i++) end[i + 1] += end[i];
  for (int k = 0; k < reader->count; k++) by_rows.rows[--end[reader->rows[k]]] = reader->columns[k];
  const sunTimerSparseStatus status = sunTimerSparseTranspose(&by_rows, pattern);
  sunTimerSparseFree(&by_rows);
  if (!status) sunTimerSparseSumRepeats(pattern);
  return status;
}

int sunTimerMarketRead(FILE* file, int unknowns, sunTimerSparse* pattern, char* why, size_t size) {
  Reader reader = {.file = file};
  int result = readEntries(&reader, unknowns, why, size);
  if (!result && sortEntries(&reader, unknowns, pattern))
    result = FAIL("there is not enough memory");
  free(reader.rows);
  free(reader.columns);
  return result;
}

void sunTimerMarketWrite(FILE* file, const sunTimerSparse* pattern) {
  fprintf(file, "%%%%MatrixMarket matrix coordinate pattern general\n%d %d %d\n",
          pattern->row_count, pattern->column_count, sunTimerSparseCount(pattern));
  for (int j = 0; j < pattern->column_count; j++) {
    for (int k = pattern->start[j]; k < pattern->start[j + 1]; k++) {
      fprintf(file, "%d %d\n", pattern->rows[k] + 1, j + 1);
    }
  }
}
