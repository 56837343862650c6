/* Quotes a word as lightly as it allows. */
#include "shell_words.h"

#include <ctype.h>
#include <jansson.h>
#include <string.h>

#include "command.h"

static int isPrintable(const char* word) {
  json_t* utf8 = json_string(word);
  int is_printable = utf8 != NULL;
  json_decref(utf8);
  for (const char* c = word; *c; c++) is_printable &= !iscntrl((unsigned char)*c);
  return is_printable;
}

static void appendEscaped(char** text, const char* word) {
  append(text, " $'");
  for (const unsigned char* c = (const unsigned char*)word; *c; c++) {
    const int is_plain = isascii(*c) && isprint(*c) && !strchr("'\\", *c);
    append(text, is_plain ? "%c" : "\\%03o", *c);
  }
  append(text, "'");
}

void appendShellWord(char** text, const char* word) {
  static const char plain[] =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=:,./@%";
  if (*word && !word[strspn(word, plain)]) {
    append(text, " %s", word);
  } else if (isPrintable(word)) {
    append(text, " '");
    for (const char* c = word; *c; c++) append(text, *c == '\'' ? "%c\\''" : "%c", *c);
    append(text, "'");
  } else {
    appendEscaped(text, word);
  }
}
