/* A comparison as one CSV table. docs/compare.md describes the columns. */
#include <math.h>

#include "csv.h"
#include "formats.h"
#include "write/write.h"

static void putLine(const char* configuration, const char* kind, const char* name, Cell cell,
                    const Ratio* ratio, FILE* stream) {
  putCsvText(configuration, stream);
  fprintf(stream, ",%s,", kind);
  putCsvText(name, stream);
  putCsvNumber(cell.value, stream);
  putCsvNumber(cell.ratio, stream);
  putCsvNumber(ratio ? ratio->low : NAN, stream);
  putCsvNumber(ratio ? ratio->high : NAN, stream);
  putCsvNumber(cell.calls, stream);
  putCsvNumber(cell.self_seconds, stream);
  putc(',', stream);
  putCsvText(cell.text ? cell.text : "", stream);
  putc('\n', stream);
}

static void putText(const char* configuration, const char* kind, const char* text, FILE* stream) {
  putLine(configuration, kind, "", (Cell){NAN, NAN, NAN, NAN, text}, NULL, stream);
}

int writeComparisonCsv(const Comparison* comparison, FILE* stream) {
  static const char* const kinds[] = {"timer", "counter", "value", "label"};
  fputs("configuration,kind,name,median,ratio,ratio_low,ratio_high,calls,self_seconds,text\n",
        stream);
  for (int i = 0; i < comparison->configuration_count; i++) {
    const Configuration* one = &comparison->configurations[i];
    if (one->failure) {
      putText(one->name, one->dropped ? "dropped" : "failure", one->failure, stream);
      continue;
    }
    Cell measured = {.value = one->median,
                     .ratio = one->ratio.value,
                     .calls = one->run_count,
                     .self_seconds = NAN,
                     .text = one->judgement};
    putLine(one->name, comparison->by.kind == MEASURE_WALL ? "wall" : "by", comparison->measured,
            measured, &one->ratio, stream);
    for (int j = 0; j < comparison->row_count; j++) {
      const Row* row = &comparison->rows[j];
      if (row->cells[i].text || !isnan(row->cells[i].value))
        putLine(one->name, kinds[row->kind], row->name, row->cells[i], NULL, stream);
    }
    for (int j = 0; j < one->explanation_count; j++)
      putText(one->name, "explanation", one->explanations[j].sentence, stream);
  }
  for (int i = 0; i < comparison->warnings.count; i++)
    putText("", "warning", comparison->warnings.items[i], stream);
  for (int i = 0; i < comparison->verdict.count; i++)
    putText("", "verdict", comparison->verdict.items[i], stream);
  if (comparison->command) {
    putText(comparison->configurations[comparison->recommended].name, "recommended",
            comparison->command, stream);
  }
  return SUNTIMER_SUCCESS;
}
