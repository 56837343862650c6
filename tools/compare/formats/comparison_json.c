/* A comparison as JSON. docs/compare.md describes the members. */
#include <jansson.h>
#include <math.h>

#include "command.h"
#include "formats.h"
#include "write/write.h"

static json_t* number(double value) { return isfinite(value) ? json_real(value) : json_null(); }

static json_t* numbers(const double* values, int count) {
  json_t* array = need(json_array());
  for (int i = 0; i < count; i++) json_array_append_new(array, number(values[i]));
  return array;
}

static json_t* sentences(const Texts* list) {
  json_t* array = need(json_array());
  for (int i = 0; i < list->count; i++) json_array_append_new(array, json_string(list->items[i]));
  return array;
}

static json_t* cells(const Comparison* comparison, int column, RowKind kind) {
  json_t* object = need(json_object());
  for (int i = 0; i < comparison->row_count; i++) {
    const Row* row = &comparison->rows[i];
    const Cell* cell = &row->cells[column];
    if (row->kind != kind || (!cell->text && isnan(cell->value))) continue;
    json_t* value = cell->text ? json_string(cell->text) : number(cell->value);
    if (kind == ROW_TIMER) {
      value = json_pack("{so so so so}", "seconds", value, "ratio", number(cell->ratio), "calls",
                        number(cell->calls), "self_seconds", number(cell->self_seconds));
    }
    json_object_set_new(object, row->name, need(value));
  }
  return object;
}

static json_t* explanations(const Configuration* configuration) {
  json_t* array = need(json_array());
  for (int i = 0; i < configuration->explanation_count; i++) {
    const Explanation* item = &configuration->explanations[i];
    json_t* object =
        json_pack("{ss so so so ss}", "timer", item->timer, "seconds", number(item->seconds),
                  "from_calls", number(item->from_calls), "from_cost_of_one",
                  number(item->from_cost_of_one), "text", item->sentence);
    json_array_append_new(array, need(object));
  }
  return array;
}

static json_t* describe(const Comparison* comparison, int index) {
  static const char* const kinds[] = {"timers", "counters", "values", "labels"};
  const Configuration* one = &comparison->configurations[index];
  json_t* object =
      need(json_pack("{ss ss? ss sb so so so so so so so}", "name", one->name, "failure",
                     one->failure, "judgement", one->judgement, "contender", one->contender,
                     "seconds", numbers(one->measurements, one->run_count), "wall_seconds",
                     numbers(one->wall_measurements, one->run_count), "median", number(one->median),
                     "ratio", number(one->ratio.value), "ratio_low", number(one->ratio.low),
                     "ratio_high", number(one->ratio.high), "explanations", explanations(one)));
  for (int kind = 0; kind <= ROW_LABEL; kind++)
    json_object_set_new(object, kinds[kind], cells(comparison, index, (RowKind)kind));
  return object;
}

static const char* nameOf(const Comparison* comparison, int index) {
  return index < 0 ? NULL : comparison->configurations[index].name;
}

int writeComparisonJson(const Comparison* comparison, FILE* stream) {
  json_t* configurations = need(json_array());
  for (int i = 0; i < comparison->configuration_count; i++)
    json_array_append_new(configurations, describe(comparison, i));
  json_t* root = need(json_pack(
      "{ss si ss so so ss? ss? ss? ss? ss? sb so}", "format", "suntimer-comparison", "version", 1,
      "by", measureName(comparison->by), "verdict", sentences(&comparison->verdict), "warnings",
      sentences(&comparison->warnings), "baseline", nameOf(comparison, comparison->baseline),
      "fastest", nameOf(comparison, comparison->fastest), "winner",
      nameOf(comparison, comparison->winner), "recommended",
      nameOf(comparison, comparison->recommended), "command", comparison->command, "gate_failed",
      comparison->gate_failed, "configurations", configurations));
  int failed = json_dumpf(root, stream, JSON_INDENT(1) | JSON_REAL_PRECISION(15));
  putc('\n', stream);
  json_decref(root);
  return failed ? SUNTIMER_ERR_WRITE : SUNTIMER_SUCCESS;
}
