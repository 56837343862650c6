/* Reads what a run file knows of a Jacobian: its pattern, and its check. */
#include <stdio.h>
#include <string.h>

#include "members.h"

void readPattern(Reader* reader, const json_t* solver, sunTimerPattern* pattern) {
  const json_t* object = getObject(reader, solver, "pattern");
  pattern->unknowns = getCount(reader, object, "unknowns");
  pattern->nonzeros = getCount(reader, object, "nonzeros");
  pattern->lower_bandwidth = getCount(reader, object, "lower_bandwidth");
  pattern->upper_bandwidth = getCount(reader, object, "upper_bandwidth");
  pattern->colours = getCount(reader, object, "colours");
  const json_t* rows = getArray(reader, object, "density", SUNTIMER_MAX_GRID);
  const size_t size = json_array_size(rows);
  pattern->grid_size = (int)size;
  for (size_t row = 0; row < size; row++) {
    const char* digits = json_string_value(json_array_get(rows, row));
    if (!digits || strspn(digits, "0123456789") != size || digits[size]) {
      refuse(reader, "density", "must be a square of digits, one string for each row");
      return;
    }
    for (size_t column = 0; column < size; column++) {
      pattern->density[row][column] = (unsigned char)(digits[column] - '0');
    }
  }
}

void readJacobianCheck(Reader* reader, const json_t* run) {
  sunTimerJacobianCheck* check = &reader->profile->jacobian_check;
  const json_t* object = getObject(reader, run, "jacobian_check");
  if (!object) return;
  const char* verdict = getText(reader, object, "verdict", "");
  for (int i = 0; i < SUNTIMER_JACOBIAN_VERDICT_COUNT; i++) {
    if (strcmp(verdict, sunTimerJacobianVerdicts[i]) == 0)
      check->verdict = (sunTimerJacobianVerdict)i;
  }
  if (!check->verdict) refuse(reader, "verdict", "must be right, approximate or wrong");
  const char* package = getText(reader, object, "package", "");
  if (snprintf(check->package, sizeof check->package, "%s", package) >= (int)sizeof check->package)
    refuse(reader, "package", "is too long for the name of a package");
  check->product = strcmp(getText(reader, object, "of", ""), "jtimes") == 0;
  check->points = getCount(reader, object, "points");
  const json_t* entries = getArray(reader, object, "entries", SUNTIMER_MAX_MISFITS);
  for (size_t i = 0; i < json_array_size(entries); i++) {
    const json_t* item = asObject(reader, json_array_get(entries, i), "entries");
    sunTimerMisfit* entry = &check->entries[check->entry_count++];
    entry->row = getCount(reader, item, "row");
    entry->column = getPlace(reader, item, "column");
    entry->given = getReal(reader, item, "given");
    entry->differences = getReal(reader, item, "differences");
    entry->t = getKnown(reader, item, "t");
  }
}
