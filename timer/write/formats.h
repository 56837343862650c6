/* The table of the formats that the module writes. */
#ifndef SUNTIMER_FORMATS_H
#define SUNTIMER_FORMATS_H

/* An extension and its writer. The first and the last row stand apart for the sake of commas. */
#define SUNTIMER_FORMATS(FIRST, NEXT, LAST)                                                        \
  FIRST(".json", sunTimerWriteJson)                                                                \
  NEXT(".cubex", sunTimerWriteCube)                                                                \
  LAST(".txt", sunTimerWriteText)

/* The extensions of such a table as one string literal: ".a, .b or .c". */
#define SUNTIMER_EXTENSIONS(TABLE)                                                                 \
  TABLE(SUNTIMER_FIRST_WORD, SUNTIMER_NEXT_WORD, SUNTIMER_LAST_WORD)
#define SUNTIMER_FIRST_WORD(extension, writer) extension
#define SUNTIMER_NEXT_WORD(extension, writer) ", " extension
#define SUNTIMER_LAST_WORD(extension, writer) " or " extension

/* Its rows as initializers of an array. */
#define SUNTIMER_ROWS(TABLE) TABLE(SUNTIMER_ROW, SUNTIMER_ROW, SUNTIMER_ROW)
#define SUNTIMER_ROW(extension, writer) {extension, writer},

#endif
