/* Builds profiles by hand, and gives their reports as strings. */
#include "synthetic.h"

#include <ctype.h>

#include "write/write.h"

static char report[1 << 20];

void addLocation(sunTimerProfile* profile, int rank, int thread, double seconds) {
  REQUIRE(sunTimerProfileAddLocation(profile, rank, thread, "host"));
  addNode(profile, -1, "run", 1, seconds);
  profile->wall_seconds = fmax(profile->wall_seconds, seconds);
}

int addNode(sunTimerProfile* profile, int parent, const char* name, long long calls,
            double seconds) {
  sunTimerLocation* location = &profile->locations[profile->location_count - 1];
  sunTimerNode* node = sunTimerProfileAddNode(profile, location, parent, name);
  REQUIRE(node);
  node->calls = calls;
  node->seconds = seconds;
  return location->node_count - 1;
}

int addEntry(sunTimerProfile* profile, int parent, double seconds) {
  int index = addNode(profile, parent, "CVode", 1, seconds);
  sunTimerNode* node = &profile->locations[profile->location_count - 1].nodes[index];
  node->entry = 1;
  node->solver = profile->solver_count - 1;
  return index;
}

void addCount(sunTimerProfile* profile, const char* counter, double count) {
  sunTimerFactAdd(profile, &profile->solvers[profile->solver_count - 1].counters, counter, count);
}

void addInterval(sunTimerTimeline* timeline, double begin, double end, double seconds,
                 long long rejections) {
  double step = (end - begin) / 100;
  timeline->intervals[timeline->count++] = (sunTimerInterval){
      begin, end, seconds, {seconds / 2, 0, seconds / 4}, 100, rejections, step, step, 300};
}

void addBurst(sunTimerTimeline* timeline, long long rejections_each) {
  for (int i = 0; i < 8; i++) addInterval(timeline, 6.25 * i, 6.25 * (i + 1), 1e-3, 1);
  for (int i = 0; i < 48; i++) {
    addInterval(timeline, 50 + 0.01 * i, 50 + 0.01 * (i + 1), 1e-3, rejections_each);
  }
  for (int i = 0; i < 8; i++) {
    addInterval(timeline, i ? 50 + 6.25 * i : 50.48, 56.25 + 6.25 * i, 1e-3, 1);
  }
}

const char* reportOf(const sunTimerProfile* profile) {
  FILE* stream = tmpfile();
  REQUIRE(stream && !profile->failed);
  REQUIRE(sunTimerWriteText(profile, stream) == SUNTIMER_SUCCESS);
  rewind(stream);
  report[fread(report, 1, sizeof report - 1, stream)] = '\0';
  fclose(stream);
  return report;
}

const char* wordsOf(const sunTimerProfile* profile) {
  char* to = report;
  for (const char* from = reportOf(profile); *from; from++) {
    if (!isspace((unsigned char)*from)) {
      *to++ = *from;
    } else if (to > report && to[-1] != ' ') {
      *to++ = ' ';
    }
  }
  *to = '\0';
  return report;
}

int widthOf(const char* text) {
  int widest = 0;
  for (int width = 0; *text; text++) {
    width = *text == '\n' ? 0 : width + 1;
    if (width > widest) widest = width;
  }
  return widest;
}
