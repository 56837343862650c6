/* Reads "timers", which repeats what the trees say and is ignored beside them. Where a script has
 * written totals and a bare root, their self times become the root's children. */
#include <stdlib.h>
#include <string.h>

#include "command.h"
#include "members.h"

static int byName(const void* a, const void* b) {
  return strcmp(((const sunTimerNode*)a)->name, ((const sunTimerNode*)b)->name);
}

void readTotals(Reader* reader, const json_t* run) {
  sunTimerProfile* profile = reader->profile;
  json_t* timers = asObject(reader, json_object_get(run, "timers"), "timers");
  if (reader->error || profile->location_count != 1 || profile->locations->node_count != 1) return;

  sunTimerLocation* location = profile->locations;
  const char* name;
  json_t* value;
  double seconds = 0;
  json_object_foreach(timers, name, value) {
    const json_t* timer = asObject(reader, value, name);
    sunTimerNode* node = need(sunTimerProfileAddNode(profile, location, 0, name));
    const char* key = json_object_get(timer, "self_seconds") ? "self_seconds" : "seconds";
    node->calls = asCount(reader, json_object_get(timer, "calls"), "calls");
    node->seconds = asSeconds(reader, json_object_get(timer, key), key);
    seconds += node->seconds;
  }
  qsort(location->nodes + 1, (size_t)location->node_count - 1, sizeof(sunTimerNode), byName);
  coverChildren(reader, location->nodes, seconds);
}
