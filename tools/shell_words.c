/* Quotes a word as lightly as it allows. */
#include "shell_words.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "command.h"
#include "texts.h"

static int isPrintable(const char* word) {
  char* plain = plainText(word);
  const int is_printable = strcmp(plain, word) == 0;
  free(plain);
  return is_printable;
}

static void appendEscaped(char** text, const char* word) {
  append(text, "$'");
  for (const unsigned char* c = (const unsigned char*)word; *c; c++) {
    const int is_plain = isascii(*c) && isprint(*c) && !strchr("'\\", *c);
    append(text, is_plain ? "%c" : "\\%03o", *c);
  }
  append(text, "'");
}

static void appendWord(char** text, const char* word) {
  static const char plain[] =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=:,./@%";
  if (*word && !word[strspn(word, plain)]) {
    append(text, "%s", word);
  } else if (isPrintable(word)) {
    append(text, "'");
    for (const char* c = word; *c; c++) append(text, *c == '\'' ? "%c\\''" : "%c", *c);
    append(text, "'");
  } else {
    appendEscaped(text, word);
  }
}

char* commandLine(char* const* command) {
  char* line = NULL;
  for (; *command; command++) {
    if (line) append(&line, " ");
    appendWord(&line, *command);
  }
  return line;
}
