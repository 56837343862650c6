/* A comparison as Markdown with GitHub's tables, the verdict on top. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "formats.h"
#include "table.h"
#include "texts.h"
#include "write/write.h"

/* Whether Markdown could take this character for markup. */
static int isMarkup(const char* text, const char* c) {
  if (*c == '_')
    return c == text || !isalnum((unsigned char)c[-1]) || !isalnum((unsigned char)c[1]);
  if (*c == '.' || *c == ')') return c == text + strspn(text, "0123456789") && c[1] == ' ';
  return strchr(c == text ? "\\`*[]|~$#+-=" : "\\`*[]|~$", *c) && strcmp(text, "-") != 0;
}

static void put(const char* before, const char* text, const char* after, FILE* stream) {
  char* plain = plainText(text + strspn(text, " "));
  fputs(before, stream);
  for (const char* c = plain; *c; c++) {
    if (strchr("<>&", *c)) {
      fputs(*c == '<' ? "&lt;" : *c == '>' ? "&gt;" : "&amp;", stream);
      continue;
    }
    if (isMarkup(plain, c)) putc('\\', stream);
    putc(*c, stream);
  }
  fputs(after, stream);
  free(plain);
}

static void putTable(Table table, FILE* stream) {
  for (int i = 0; i < table.cells.count; i++) {
    put(i ? "| " : "\n| ", table.cells.items[i], (i + 1) % table.columns ? " " : " |\n", stream);
    if (i + 1 != table.columns) continue;
    for (int j = 0; j < table.columns; j++)
      fputs(j > 0 && j < table.numbers_end ? "|--:" : "|---", stream);
    fputs("|\n", stream);
  }
  freeList(table.cells.items);
}

int writeComparisonMarkdown(const Comparison* comparison, FILE* stream) {
  for (int i = 0; i < comparison->verdict.count; i++)
    put(i ? "\n" : "**", comparison->verdict.items[i], i ? "\n" : "**\n", stream);
  if (comparison->command) {
    fputs("\n" COMMAND_LEAD "\n\n    ", stream);
    sunTimerPutPlain(comparison->command, stream);
    putc('\n', stream);
  }
  for (int i = 0; i < comparison->warnings.count; i++)
    put("\n> Warning: ", comparison->warnings.items[i], "\n", stream);
  if (comparison->baseline >= 0) putTable(rankingTable(comparison), stream);

  for (int i = 0; i < comparison->configuration_count; i++) {
    const Configuration* configuration = ranked(comparison, i);
    if (configuration->failure) {
      put(configuration->dropped ? "\nDropped: " : "\nFailed: ", configuration->name, ": ", stream);
      put("", configuration->failure, "\n", stream);
    } else if (configuration->explanation_count) {
      put("\nWhat differs in ", configuration->name, ", in time without callees:\n\n", stream);
    }
    for (int j = 0; j < configuration->explanation_count; j++)
      put("- ", configuration->explanations[j].sentence, "\n", stream);
  }
  if (comparison->baseline >= 0) putTable(sideBySideTable(comparison), stream);
  return SUNTIMER_SUCCESS;
}
