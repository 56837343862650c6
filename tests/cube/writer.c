/* The CUBE writer byte by byte, also where Python does not run, and when memory runs out. */
#include <float.h>
#include <stdint.h>

#include "../support/failing.h"
#include "made_up.h"
#include "profile/merge.h"

static Output file;

static void writeCube(const sunTimerProfile* profile) {
  capture(sunTimerWriteCube, profile, "writer.cubex", &file);
}

static const char* member(const char* name, size_t* size) {
  for (size_t at = 0; at < file.size && file.bytes[at]; at += 512 + (*size + 511) / 512 * 512) {
    *size = (size_t)strtol(file.bytes + at + 124, NULL, 8);
    if (strcmp(file.bytes + at, name) == 0) return file.bytes + at + 512;
  }
  REQUIRE(!name);
  return "";
}

static const char* anchor(void) {
  size_t size = 0;
  return member("anchor.xml", &size);
}

/* Checks all that a metric's member holds after its header. */
static void checkMember(const char* metric, int data, const void* want, size_t want_size) {
  char text[64];
  size_t size = 0;
  snprintf(text, sizeof text, "<uniq_name>%s<", metric);
  const char* tag = strstr(anchor(), text);
  REQUIRE(tag);
  while (strncmp(tag, "<metric id=", 11) != 0) tag--;
  snprintf(text, sizeof text, "%ld.%s", strtol(tag + 12, NULL, 10), data ? "data" : "index");
  const char* content = member(text, &size);
  const size_t header = data ? 10 : 22;
  checkThat(size == header + want_size && memcmp(content + header, want, want_size) == 0, metric,
            __FILE__, __LINE__);
}

#define CHECK_INDEX(metric, ...)                                                                   \
  checkMember(metric, 0, (uint32_t[]){__VA_ARGS__}, sizeof((uint32_t[]){__VA_ARGS__}))
#define CHECK_DATA(metric, type, ...)                                                              \
  checkMember(metric, 1, (type[]){__VA_ARGS__}, sizeof((type[]){__VA_ARGS__}))

/* Each CVode has its configuration as a first child, which takes no time. */
static void rowsComeInTheOrderOfTheirKind(void) {
  sunTimerProfile* profile = madeUpProfile(0);
  writeCube(profile);
  CHECK_EQUAL(file.status, SUNTIMER_SUCCESS);
  CHECK_EQUAL(file.size % 512, 0);
  CHECK_INDEX("time", 0, 1, 2, 3, 4, 5, 6, 7, 8);
  CHECK_DATA("visits", uint64_t, 1, 2, 0, 3, 4, 5, 6, 0, 7);
  CHECK_DATA("time", double, 64, 32, 2, 0, 16, 4, 8, 0, 1);
  CHECK_DATA("atimes", double, 8, 8, 0, 0, 8, 0, 8, 0, 0);
  CHECK_DATA("root_function", double, 1, 0, 1, 0, 0, 0, 0, 0, 1);
  CHECK_DATA("max_time", double, 64, 20, 20, 6, 3, 1, 0.5, 0.5, 1);
  CHECK_DATA("steps", uint64_t, 0, 100, 0, 0, 0, 0, 100, 0, 0);
  CHECK_DATA("time_count", uint64_t, 0, 7, 0, 0, 0, 0, 7, 0, 0);
  CHECK_HAS(anchor(), "key=\"label.note\" value=\"&lt;a\\x0A&amp;\\xEF\\xBF\\xBE&gt;\"");
  CHECK_HAS(anchor(), "<name>CVode (CVODE, BDF, band, none)</name>");
  CHECK_HAS(anchor(), "partype=\"numeric\" parkey=\"rtol_max\" parvalue=\"0.0001\"");
  sunTimerProfileFree(profile);
}

/* Ranks 0 and 2 share a host, rank 1 has a second thread, and rank 3 has a place but no thread. */
static sunTimerProfile* job(void) {
  const int sizes[] = {2, 2}, coords[] = {1, 1};
  sunTimerProfile* parts[] = {madeUpProfile(0), madeUpProfile(1), madeUpProfile(2)};
  sunTimerProfile* profile = sunTimerMerge((const sunTimerProfile* const*)parts, 3);
  REQUIRE(profile);
  for (int i = 0; i < 3; i++) sunTimerProfileFree(parts[i]);
  sunTimerLocation* thread = sunTimerProfileAddLocation(profile, 1, 1, NULL);
  sunTimerProfileAddNode(profile, thread, -1, "run")->seconds = 3;
  sunTimerProfilePlace(profile, "grid", 2, sizes, NULL, 3, coords);
  return profile;
}

static void locationsAreGroupedByHost(void) {
  sunTimerProfile* profile = job();
  writeCube(profile);
  /* The second solver has no counts by location. */
  const uint64_t steps[9][4] = {[1] = {100, 100, 100, 0}, [6] = {300, 0, 0, 0}};
  checkMember("steps", 1, steps, sizeof steps);
  CHECK_HAS(anchor(), "<coord locId=\"0\">0 0</coord>\n<coord locId=\"2\">0 1</coord>\n"
                      "<coord locId=\"1\">1 0</coord>\n</cart>");
  CHECK_HAS(anchor(), "<location Id=\"3\"><name>Thread 1</name>");
  CHECK_HAS(anchor(), "<name>node 1</name><class>node</class>\n<descr>odd</descr>");
  sunTimerProfileFree(profile);
}

static void anEmptyProfileIsStillAFile(void) {
  sunTimerProfile* profile = sunTimerProfileCreate();
  sunTimerSetCubeMirror("file:///docs");
  writeCube(profile);
  CHECK_DATA("time", double, 0);
  CHECK_DATA("min_time", double, DBL_MAX);
  CHECK_HAS(anchor(), "<name>Process</name>");
  CHECK_HAS(anchor(), "<murl>file:///docs/</murl>");
  sunTimerProfileFree(profile);
}

static void lackOfMemoryIsAnErrorAndNeverAWrongFile(void) {
  static Output whole;
  sunTimerProfile* profile = job();
  writeCube(profile);
  whole = file;
  for (int nth = 1, failed = 1; failed; nth++) {
    failAllocation(nth);
    writeCube(profile);
    failed = allocationFailed();
    CHECK_EQUAL(file.status, failed ? SUNTIMER_ERR_MEMORY : SUNTIMER_SUCCESS);
  }
  CHECK(file.size == whole.size && memcmp(file.bytes, whole.bytes, file.size) == 0);
  sunTimerProfileFree(profile);
}

int main(void) {
  rowsComeInTheOrderOfTheirKind();
  locationsAreGroupedByHost();
  anEmptyProfileIsStillAFile();
  lackOfMemoryIsAnErrorAndNeverAWrongFile();
  return checkResult();
}
