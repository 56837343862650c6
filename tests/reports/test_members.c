/* Failures, gaps, evidence and what is known of the Jacobian: written, merged and packed. */
#include "../cube/made_up.h"
#include "../support/failing.h"
#include "profile/merge.h"
#include "profile/pack.h"

static Output output;

static const char* written(sunTimerWriter writer, const sunTimerProfile* profile) {
  capture(writer, profile, "members.out", &output);
  CHECK_EQUAL(output.status, SUNTIMER_SUCCESS);
  return output.bytes;
}

static sunTimerProfile* troubled(int rank) {
  sunTimerProfile* profile = madeUpProfile(rank);
  sunTimerSolver* solver = &profile->solvers[1];
  profile->complete = 0;
  profile->sample = 32;
  sunTimerFactSetText(profile, &profile->meta, "probes", "preloaded");
  sunTimerFactSetValue(profile, &profile->missing, "restarts", 1);
  sunTimerFactSetValue(profile, &profile->missing, "timeline", 1);
  sunTimerProfileAddFailure(
      profile,
      &(sunTimerFailure){
          .entry = "CVode", .solver = 1, .flag = -4, .count = 2, .t = 800 + rank, .h = 0.5});
  sunTimerProfileAddFailure(
      profile, &(sunTimerFailure){
                   .entry = "CVodeB", .solver = -1, .flag = -77, .count = 1, .t = NAN, .h = NAN});
  solver->signs[SUNTIMER_SIGN_NON_FINITE_RESULT] =
      (sunTimerSign){.count = 9,
                     .t = 799,
                     .component = 5,
                     .lead = 9,
                     .value = NAN,
                     .rank = rank,
                     .name = sunTimerProfileString(profile, "level")};
  solver->pattern = (sunTimerPattern){.unknowns = 4,
                                      .nonzeros = 7 + rank,
                                      .lower_bandwidth = 1,
                                      .colours = 2,
                                      .grid_size = 2,
                                      .density = {{7, 0}, {3, 9}}};
  profile->jacobian_check = (sunTimerJacobianCheck){
      .verdict = rank ? SUNTIMER_JACOBIAN_WRONG : SUNTIMER_JACOBIAN_APPROXIMATE,
      .package = "CVODE",
      .points = 3,
      .entry_count = 1,
      .entries = {{.row = 1, .column = 2, .given = 0, .differences = 2000, .t = 0.5}}};
  return profile;
}

static void writers(void) {
  sunTimerProfile* profile = troubled(0);
  const char* text = written(sunTimerWriteJson, profile);
  CHECK_HAS(text, "\"complete\": false, \"sample\": 32, \"missing\": [\"restarts\", \"timeline\"]");
  CHECK_LACKS(text, "\"restarts\": ");
  CHECK_HAS(text, "\"timeline\": [\n"); /* what was seen stays */
  CHECK_HAS(text, "{\"entry\": \"CVode\", \"solver\": 1, \"flag\": -4, \"name\": "
                  "\"CV_CONV_FAILURE\", \"count\": 2, \"t\": 800, \"h\": 0.5}");
  CHECK_HAS(text, "{\"entry\": \"CVodeB\", \"flag\": -77, \"count\": 1}");
  CHECK_HAS(text, "\"warnings\": {\"lost\": 1}");
  CHECK_HAS(text, "\"density\": [\n    \"70\",\n    \"39\"]");
  CHECK_HAS(text, "{\"row\": 1, \"column\": 2, \"given\": 0, \"differences\": 2000, \"t\": 0.5}");
  CHECK_HAS(text, "{\"kind\": \"non_finite\", \"solver\": 1, \"component\": 5, \"t\": 799,");

  text = written(sunTimerWriteText, profile);
  CHECK_HAS(text, "2 x CVode [2] returned -4, CV_CONV_FAILURE, first at t = 800 with h = 0.5");
  CHECK_HAS(text, "At 3 points, the program's Jacobian is approximate");
  CHECK_HAS(text, "row 1, column 2        0         2000  0.5");
  CHECK_HAS(text, "level = y[5]");
  CHECK_LACKS(text, "solver failures");
  sunTimerProfileFree(profile);
}

static void writersWithoutMemorySaySo(void) {
  sunTimerProfile* profile = troubled(0);
  const sunTimerWriter all[] = {sunTimerWriteJson, sunTimerWriteText};
  for (int i = 0; i < 2; i++) {
    for (int nth = 1, failed = 1; failed; nth += 1 + 6 * i) {
      failAllocation(nth);
      capture(all[i], profile, "members.out", &output);
      failed = allocationFailed();
      CHECK_EQUAL(output.status, failed ? SUNTIMER_ERR_MEMORY : SUNTIMER_SUCCESS);
    }
  }
  sunTimerProfileFree(profile);
}

static void mergingAndPacking(void) {
  /* The first part has the solvers the other way round. */
  sunTimerProfile* parts[] = {sunTimerProfileCreate(), troubled(0), troubled(1)};
  addMadeUpSolver(parts[0], "band");
  sunTimerProfile *merged = sunTimerMerge((const sunTimerProfile*const*)parts, 3), *copy = NULL;
  int count = 0;
  char* bytes = sunTimerPack(merged, &count);
  REQUIRE(bytes && sunTimerUnpack(bytes, count, &copy) == SUNTIMER_SUCCESS);
  free(bytes);
  sunTimerProfileFree(merged);
  for (int i = 0; i < 3; i++) sunTimerProfileFree(parts[i]);

  CHECK(!copy->complete && copy->sample == 32 && copy->missing.count == 2);
  CHECK_HAS(sunTimerFactText(&copy->meta, "probes"), "mixed");
  REQUIRE(copy->failure_count == 2);
  CHECK(copy->failures->solver == 0 && copy->failures->count == 4 && copy->failures->t == 800);
  CHECK_EQUAL(copy->solvers->pattern.nonzeros, 8);
  CHECK_EQUAL(copy->solvers->signs[SUNTIMER_SIGN_NON_FINITE_RESULT].count, 18);
  CHECK_HAS(copy->solvers->signs[SUNTIMER_SIGN_NON_FINITE_RESULT].name, "level");
  CHECK(copy->jacobian_check.verdict == SUNTIMER_JACOBIAN_WRONG &&
        copy->jacobian_check.points == 6);
  sunTimerProfileFree(copy);
}

/* In quadratic time this would take minutes. */
static void manyLabels(void) {
  enum { EACH = 100000 };
  sunTimerProfile* parts[] = {sunTimerProfileCreate(), sunTimerProfileCreate()};
  char key[32];
  for (int i = 0; i < 2 * EACH; i++) {
    snprintf(key, sizeof key, "key %d", i - i / EACH); /* one is in both */
    sunTimerFactSetText(parts[i / EACH], &parts[i / EACH]->labels, key, i < EACH ? "a" : "b");
  }
  sunTimerProfile* merged = sunTimerMerge((const sunTimerProfile* const*)parts, 2);
  REQUIRE(merged && merged->labels.slots);
  CHECK_EQUAL(merged->labels.count, 2 * EACH - 1);
  CHECK_HAS(sunTimerFactText(&merged->labels, "key 99999"), "mixed");
  CHECK_HAS(sunTimerFactText(&merged->labels, "key 100000"), "b");
  CHECK(!sunTimerFactFind(&merged->labels, "key 199999"));
  sunTimerProfileFree(merged);
  for (int i = 0; i < 2; i++) sunTimerProfileFree(parts[i]);
}

int main(void) {
  writers();
  writersWithoutMemorySaySo();
  mergingAndPacking();
  manyLabels();
  return checkResult();
}
