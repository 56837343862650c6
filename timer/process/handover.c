/* One profile from those of all copies of the module in a process. */
#include "handover.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "../profile/merge.h"
#include "../profile/pack.h"
#include "../system/process.h"
#include "../system/scratch.h"
#include "copies.h"

static int isOther(const sunTimerCopy* copy) { return copy != sunTimerThisCopy(); }

int sunTimerOthersHandedOver(void) {
  const sunTimerCopy* copy = sunTimerThisProcess()->copies;
  while (copy && !(isOther(copy) && copy->packed)) copy = copy->next;
  return copy != NULL;
}

/* A merge adds up executions, but copies may have run at the same time, and on the same threads. */
static void makeOneExecution(sunTimerProfile* profile, int on_wall_clock) {
  const double age = 1e-9 * (double)(sunTimerProcessMoment() - sunTimerThisProcess()->began);
  profile->executions = 1;
  profile->wall_seconds = fmin(profile->wall_seconds, age);
  for (int i = 0; on_wall_clock && i < profile->location_count; i++) {
    const sunTimerLocation* location = &profile->locations[i];
    sunTimerNode* root = &location->nodes[0];
    double inside = 0;
    for (int j = 1; j < location->node_count; j++) {
      if (location->nodes[j].parent == 0) inside += location->nodes[j].seconds;
    }
    root->calls = 1;
    root->seconds = fmax(inside, fmin(root->seconds, profile->wall_seconds));
    root->min_seconds = root->seconds;
    root->max_seconds = root->seconds;
  }
}

/* Frees `sum`, which may be NULL, and returns it with a copy's profile added. Where that fails it
 * returns `sum`, marked as partial. */
static sunTimerProfile* add(sunTimerProfile* sum, const sunTimerCopy* copy) {
  sunTimerProfile* part = NULL;
  if (sunTimerUnpack(copy->packed, copy->packed_size, &part) != 0) part = NULL;
  if (!sum) return part;
  const sunTimerProfile* parts[] = {part, sum};
  sunTimerProfile* merged = part ? sunTimerMerge(parts, 2) : NULL;
  sunTimerProfileFree(part);
  if (!merged) {
    sum->complete = 0;
    return sum;
  }
  sunTimerProfileFree(sum);
  makeOneExecution(merged, strcmp(sunTimerFactText(&merged->meta, "clock"), "cpu") != 0);
  return merged;
}

static void drop(sunTimerCopy* copy) {
  sunTimerPagesGiveBack(copy->packed, (size_t)copy->packed_size);
  copy->packed = NULL;
}

/* Returns false, with the older profile kept, without memory. */
static int keep(sunTimerCopy* copy, const sunTimerProfile* profile) {
  int size = 0;
  char* bytes = sunTimerPack(profile, &size);
  char* pages = bytes ? sunTimerPagesTake((size_t)size) : NULL;
  if (pages) {
    drop(copy);
    copy->packed = memcpy(pages, bytes, (size_t)size);
    copy->packed_size = size;
  }
  free(bytes);
  return pages != NULL;
}

sunTimerProfile* sunTimerHandOver(sunTimerProfile* own, int last) {
  sunTimerCopy* copies = sunTimerThisProcess()->copies;
  sunTimerProfile* sum = own;
  /* One that ends takes in those that ended before, so that a plugin's many loads fill one entry.
   */
  for (const sunTimerCopy* copy = copies; last && copy; copy = copy->next) {
    if (isOther(copy) && copy->packed && !copy->meet) sum = add(sum, copy);
  }
  const int kept = sum && keep(sunTimerThisCopy(), sum);
  int all_saved = 1;
  for (sunTimerCopy* copy = copies; copy; copy = copy->next) {
    if (!isOther(copy)) continue;
    all_saved &= !copy->unsaved;
    if (copy->packed && (copy->meet || !last)) {
      sum = add(sum, copy);
    } else if (kept) {
      drop(copy);
    }
  }
  if (sum && !all_saved) sum->complete = 0;
  return sum;
}
