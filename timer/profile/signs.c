/* How signs add up. */
#include "signs.h"

void sunTimerSignAdd(sunTimerSign* sum, const sunTimerSign* part) {
  if (!part->count) return;
  const sunTimerSign before = *sum;
  if (!before.count) {
    *sum = *part;
  } else if (before.component == part->component && before.rank == part->rank) {
    sum->lead += part->lead;
    if (part->lead > before.lead / 16) sum->value = part->value; /* a weighty part is typical */
    if (!sum->name) sum->name = part->name;
  } else if (before.lead >= part->lead) {
    sum->lead -= part->lead;
  } else {
    *sum = *part;
    sum->lead -= before.lead;
    sum->t = before.t;
  }
  sum->count = before.count + part->count;
}
