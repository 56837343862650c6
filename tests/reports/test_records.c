/* Each rule of merging, on a table of this test's own. */
#include "../timer/check.h"
#include "profile/records.h"

typedef struct {
  const char* name;
  int solver;
  double seconds;
} Item;

typedef struct {
  Item first;
  Item* items;
  int item_count, least, most;
  sunTimerFacts names;
} Whole;

#define ROW(owner, field, kind, rule)                                                              \
  .name = #field, .type = SUNTIMER_MEMBER_##kind, .merge = SUNTIMER_MERGE_##rule,                  \
  .offset = offsetof(owner, field)

static const sunTimerMember item[] = {{ROW(Item, name, TEXT, KEY), .size = sizeof(char*)},
                                      {ROW(Item, solver, SOLVER, KEY), .size = sizeof(int)},
                                      {ROW(Item, seconds, SECONDS, ADD), .size = sizeof(double)},
                                      {.name = NULL}};
static const sunTimerMember whole[] = {
    {ROW(Whole, first, RECORD, FIRST), .members = item},
    {ROW(Whole, items, LIST, ADD), .members = item, .size = sizeof(Item),
     .count_offset = offsetof(Whole, item_count), .count_size = sizeof(int)},
    {ROW(Whole, least, INDEX, SMALLEST), .size = sizeof(int)},
    {ROW(Whole, most, INDEX, LARGEST), .size = sizeof(int)},
    {ROW(Whole, names, NAMES, ADD)},
    {.name = NULL}};

int main(void) {
  sunTimerProfile* profile = sunTimerProfileCreate();
  Item items[] = {{"exp", 0, 1}, {"log", 0, 2}, {"exp", 1, 4}};
  sunTimerFact names[] = {{.key = "jtimes"}, {.key = "psolve"}};
  const Whole parts[] = {{.least = 4, .most = 4},
                         {items[1], items, 2, 2, 9, {.items = names, .count = 1}},
                         {items[0], items + 1, 2, 3, 3, {.items = names, .count = 2}}};
  const int solver_of[] = {1, 0};
  Whole sum = {.least = 5};
  REQUIRE(profile);
  for (int i = 0; i < 3; i++) sunTimerRecordMerge(profile, whole, &sum, &parts[i], solver_of);

  CHECK(sum.first.name == sunTimerProfileString(profile, "log"));
  CHECK(sum.first.solver == 1 && sum.first.seconds == 2);
  REQUIRE(sum.item_count == 3);
  CHECK(sum.items[0].seconds == 1 && sum.items[1].seconds == 2 + 2 && sum.items[2].seconds == 4);
  CHECK(sum.items[2].name == sum.items[0].name && sum.items[2].solver == 0);
  CHECK(sum.least == 2 && sum.most == 9 && sum.names.count == 2);
  free(sum.items);
  sunTimerFactsFree(&sum.names);
  sunTimerProfileFree(profile);
  return checkResult();
}
