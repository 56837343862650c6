/* Merging and packing of profiles, also when memory runs out. */
#include "profile/merge.h"
#include "../cube/made_up.h"
#include "../support/failing.h"
#include "profile/pack.h"

static sunTimerProfile* merge(sunTimerProfile** parts, int count) {
  return sunTimerMerge((const sunTimerProfile* const*)parts, count);
}

static void freeAll(sunTimerProfile** parts, int count) {
  for (int i = 0; i < count; i++) sunTimerProfileFree(parts[i]);
}

static int same(const sunTimerProfile* a, const sunTimerProfile* b) {
  static Output texts[2];
  capture(sunTimerWriteJson, a, "merge.json", &texts[0]);
  capture(sunTimerWriteJson, b, "merge.json", &texts[1]);
  return !texts[0].status && strcmp(texts[0].bytes, texts[1].bytes) == 0;
}

static void ranksJoinAndExecutionsAddUp(void) {
  sunTimerProfile* parts[] = {madeUpProfile(2), madeUpProfile(0), madeUpProfile(0)};
  parts[2]->locations[0].nodes[4].min_seconds = 0.125;
  sunTimerProfile* merged = merge(parts, 3);
  REQUIRE(merged && merged->location_count == 2 && merged->locations[0].node_count == 7);
  const sunTimerNode* feval = &merged->locations[0].nodes[4];
  CHECK(feval->calls == 10 && feval->seconds == 8 && feval->min_seconds == 0.125);
  CHECK(merged->locations[1].rank == 2 && merged->locations[1].nodes[4].seconds == 4);
  CHECK_EQUAL(merged->executions, 2);
  CHECK_EQUAL(merged->wall_seconds, 66 + 64);
  CHECK_EQUAL(sunTimerFactValue(&merged->solvers[1].counters, "steps"), 300);
  CHECK_EQUAL(sunTimerFactValue(&merged->locations[0].tallies[0].counters, "steps"), 200);
  CHECK_EQUAL(merged->topologies[0].place_count, 2);
  CHECK_EQUAL(sunTimerFactValue(&merged->warnings, "lost"), 3);
  CHECK_EQUAL(sunTimerFactValue(&merged->warnings, "ranks that are missing"), 2);

  sunTimerProfile* later[] = {merged, madeUpProfile(1), madeUpProfile(3)};
  sunTimerProfile* whole = merge(later, 3);
  REQUIRE(whole);
  CHECK(!sunTimerFactFind(&whole->warnings, "ranks that are missing"));
  CHECK(whole->executions == 2 && whole->wall_seconds == 130);
  sunTimerProfileFree(whole);
  freeAll(later, 3);
  freeAll(parts, 3);
}

static void roundingNeverLetsChildrenOutweighTheirParent(void) {
  const double seconds[2][2] = {{0.1, 0.1}, {0.2, 0.3}};
  sunTimerProfile* parts[] = {sunTimerProfileCreate(), sunTimerProfileCreate()};
  for (int i = 0; i < 2; i++) {
    sunTimerLocation* at = sunTimerProfileAddLocation(parts[i], 0, 0, NULL);
    sunTimerProfileAddNode(parts[i], at, -1, "run")->seconds = seconds[i][0] + seconds[i][1];
    sunTimerProfileAddNode(parts[i], at, 0, "a")->seconds = seconds[i][0];
    sunTimerProfileAddNode(parts[i], at, 0, "b")->seconds = seconds[i][1];
  }
  sunTimerProfile* merged = merge(parts, 2);
  const sunTimerNode* nodes = merged->locations[0].nodes;
  CHECK(nodes[1].seconds + nodes[2].seconds <= nodes[0].seconds);
  sunTimerProfileFree(merged);
  freeAll(parts, 2);
}

static sunTimerProfile* dissenter(void) {
  sunTimerProfile* profile = madeUpProfile(0);
  sunTimerFactSetText(profile, &profile->meta, "clock", "cpu");
  sunTimerFactSetText(profile, &profile->meta, "sundials_version", "6.4.1");
  sunTimerFactSetValue(profile, &profile->meta, "ranks", 8);
  sunTimerFactSetText(profile, &profile->labels, "note", "another");
  sunTimerFactSetValue(profile, &profile->values, "error", NAN);
  return profile;
}

static void disagreementGivesWarnings(void) {
  static Output text;
  sunTimerProfile* parts[] = {madeUpProfile(0), dissenter(), madeUpProfile(1)};
  sunTimerProfile* merged = merge(parts, 3);
  capture(sunTimerWriteJson, merged, "merge.json", &text);
  CHECK_HAS(text.bytes, "{\"clock\": \"mixed\", \"sundials_version\": \"mixed\", \"ranks\": 8,");
  CHECK_HAS(text.bytes, "{\"note\": \"mixed\"}");
  CHECK_HAS(text.bytes, "{\"error\": \"nan\"}");
  CHECK_HAS(text.bytes, "disagree on: CPU or wall time");
  CHECK_HAS(text.bytes, "disagree on: the number of ranks");
  sunTimerProfileFree(merged);
  freeAll(parts, 3);
}

static void mergeWithoutMemoryGivesNull(void) {
  sunTimerProfile* parts[] = {madeUpProfile(0), dissenter(), madeUpProfile(1)};
  for (int nth = 1, failed = 1; failed; nth++) {
    failAllocation(nth);
    sunTimerProfile* merged = merge(parts, 3);
    failed = allocationFailed();
    CHECK_EQUAL(merged == NULL, failed);
    sunTimerProfileFree(merged);
  }
  freeAll(parts, 3);
}

static void packingLosesNothingOrSaysSo(void) {
  sunTimerProfile* parts[] = {madeUpProfile(0), dissenter(), madeUpProfile(1)};
  sunTimerProfile *profile = merge(parts, 3), *copy = NULL;
  int count = 0;
  failAllocation(1);
  CHECK(!sunTimerPack(profile, &count) && allocationFailed());
  char* bytes = sunTimerPack(profile, &count);
  REQUIRE(bytes);
  for (int nth = 1, failed = 1; failed; nth++) {
    failAllocation(nth);
    const int status = sunTimerUnpack(bytes, count, &copy);
    failed = allocationFailed();
    CHECK(failed ? status == SUNTIMER_ERR_MEMORY && !copy : !status && same(profile, copy));
    sunTimerProfileFree(copy);
  }
  for (int shorter = count - 1; shorter >= 0; shorter -= 7) {
    CHECK_EQUAL(sunTimerUnpack(bytes, shorter, &copy), SUNTIMER_ERR_FORMAT);
  }
  bytes[0]++; /* another version */
  CHECK_EQUAL(sunTimerUnpack(bytes, count, &copy), SUNTIMER_ERR_FORMAT);
  free(bytes);
  sunTimerProfileFree(profile);
  freeAll(parts, 3);
}

int main(void) {
  ranksJoinAndExecutionsAddUp();
  roundingNeverLetsChildrenOutweighTheirParent();
  disagreementGivesWarnings();
  mergeWithoutMemoryGivesNull();
  packingLosesNothingOrSaysSo();
  return checkResult();
}
