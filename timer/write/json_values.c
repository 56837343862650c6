/* Prints those values of the run file that hold no records of members.h. */
#include "json_values.h"

#include <math.h>
#include <stdlib.h>

#include "findings.h"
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
void sunTimerJsonNumber(double value, FILE* stream) {
  char text[32];
  if (!isfinite(value)) {
    fputs(isnan(value) ? "\"nan\"" : value > 0 ? "\"inf\"" : "\"-inf\"", stream);
    return;
  }
  snprintf(text, sizeof text, "%.15g", value);
  if (strtod(text, NULL) != value) snprintf(text, sizeof text, "%.17g", value);
  fputs(text, stream);
}

/* `before` holds the punctuation and the member's name. */
static void putNumber(const char* before, double value, FILE* stream) {
  fputs(before, stream);
  sunTimerJsonNumber(value, stream);
}

static void putString(const char* before, const char* text, FILE* stream) {
  fputs(before, stream);
  sunTimerPutJsonString(text, stream);
}

void sunTimerJsonNames(const sunTimerFacts* facts, FILE* stream) {
  putc('[', stream);
  for (int i = 0; i < facts->count; i++) putString(i ? ", " : "", facts->items[i].key, stream);
  putc(']', stream);
}

void sunTimerJsonFacts(const sunTimerFacts* facts, int ranges, FILE* stream) {
  putc('{', stream);
  for (int i = 0; i < facts->count; i++) {
    const sunTimerFact* fact = &facts->items[i];
    putString(i ? ", " : "", fact->key, stream);
    if (fact->text) {
      putString(": ", fact->text, stream);
    } else if (ranges) {
      putNumber(": {\"min\": ", fact->value, stream);
      putNumber(", \"max\": ", fact->max, stream);
      putc('}', stream);
    } else {
      putNumber(": ", fact->value, stream);
    }
  }
  putc('}', stream);
}

void sunTimerJsonIndices(const sunTimerIndices* indices, FILE* stream) {
  putc('[', stream);
  for (int i = 0; i < indices->count; i++)
    fprintf(stream, "%s%d", i ? ", " : "", indices->values[i]);
  putc(']', stream);
}

void sunTimerJsonTimers(const sunTimerSummary* summary, FILE* stream) {
  putc('{', stream);
  for (int i = 0; i < summary->timer_count; i++) {
    const sunTimerTotal* timer = &summary->timers[i];
    putString(i ? ",\n  " : "\n  ", timer->name, stream);
    fprintf(stream, ": {\"calls\": %lld", timer->calls);
    putNumber(", \"seconds\": ", timer->seconds, stream);
    putNumber(", \"self_seconds\": ", timer->self_seconds, stream);
    putc('}', stream);
  }
  putc('}', stream);
}

void sunTimerJsonDensity(const sunTimerPattern* pattern, FILE* stream) {
  putc('[', stream);
  for (int row = 0; row < pattern->grid_size; row++) {
    fputs(row ? ",\n    \"" : "\n    \"", stream);
    for (int column = 0; column < pattern->grid_size; column++) {
      const int density = pattern->density[row][column];
      putc('0' + (density < SUNTIMER_FULL_DENSITY ? density : SUNTIMER_FULL_DENSITY), stream);
    }
    putc('"', stream);
  }
  putc(']', stream);
}

static void putFinding(const sunTimerFinding* finding, FILE* stream) {
  char text[2 * SUNTIMER_SENTENCE_SIZE + SUNTIMER_COMMAND_SIZE];
  snprintf(text, sizeof text, "%s %s%s%s", finding->evidence, finding->advice,
           *finding->command ? " " : "", finding->command);
  putString("\n  {\"kind\": ", finding->kind, stream);
  if (finding->solver >= 0) fprintf(stream, ", \"solver\": %d", finding->solver);
  if (finding->component >= 0) fprintf(stream, ", \"component\": %lld", finding->component);
  if (!isnan(finding->t)) putNumber(", \"t\": ", finding->t, stream);
  if (isfinite(finding->ceiling)) putNumber(", \"ceiling\": ", finding->ceiling, stream);
  if (*finding->cure) putString(", \"cure\": ", finding->cure, stream);
  putString(", \"title\": ", finding->title, stream);
  putString(",\n   \"text\": ", text, stream);
  putc('}', stream);
}

int sunTimerJsonFindings(const sunTimerProfile* profile, const sunTimerSummary* summary,
                         FILE* stream) {
  sunTimerFindings* findings = malloc(sizeof *findings);
  sunTimerBalance* ranks = sunTimerBalanceOfRanks(profile, summary);
  const int status = findings && ranks ? SUNTIMER_SUCCESS : SUNTIMER_ERR_MEMORY;
  if (findings && ranks) {
    sunTimerFind(profile, summary, ranks, findings);
    putc('[', stream);
    for (int i = 0; i < findings->count; i++) {
      if (i) putc(',', stream);
      putFinding(&findings->items[i], stream);
    }
    putc(']', stream);
  }
  sunTimerBalanceFree(ranks);
  free(findings);
  return status;
}
