/* Copies a running process's records, and has the timer module make a profile of the copy. */
#include "reading.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "command.h"
#include "notebook_copy.h"
#include "process/beacon.h"
#include "recorder_copy.h"
#include "snapshot/stand.h"
#include "snapshot/subject_reader.h"

enum { MAX_TRIES = 5 };

/* A shorter time gives the counter's rate to fewer than five digits. */
static const struct timespec calibration = {.tv_nsec = 10000000};

typedef struct {
  sunTimerEnvironment settings;
  sunTimerRoster roster;
  sunTimerNotebook notebook;
  sunTimerDictionary component_names;
} ProcessCopy;

/* All processes of a host see the same counter and the same monotonic clock. */
static sunTimerTicks wallClock(sunTimerClockKind kind) {
  return kind == SUNTIMER_CLOCK_COUNTER ? sunTimerCounter()
                                        : (sunTimerTicks)sunTimerProcessMoment();
}

static long long clock_start; /* a moment, or 0 */

void startReadingClock(void) {
  if (clock_start) return;
  sunTimerClockStart(SUNTIMER_CLOCK_COUNTER);
  clock_start = sunTimerProcessMoment();
}

double secondsSinceMoment(long long moment) {
  return 1e-9 * (double)(sunTimerProcessMoment() - moment);
}

static void findBeacon(Remote* remote, const Notice* notice, sunTimerBeacon* beacon) {
  static const sunTimerLayout layout = SUNTIMER_LAYOUT;
  readRemote(remote, notice->beacon, beacon, sizeof *beacon);
  if (remote->error && remote->error != EAGAIN) return;
  if (beacon->moment != notice->moment) {
    remote->error = ESRCH;
  } else if (memcmp(&beacon->layout, &layout, sizeof layout) != 0) {
    remote->error = EPROTO;
  }
}

static void checkNames(Remote* remote, const ProcessCopy* copy) {
  for (const sunTimerRecorder* recorder = copy->roster.first; recorder; recorder = recorder->next) {
    for (const sunTimerNodeRecord* node = recorder->tree.newest; node->older; node = node->older)
      expectRemote(remote, sunTimerIsHidden(node) || isNamedId(&copy->notebook, node->key.id));
  }
}

static void copyProcess(Remote* remote, const sunTimerBeacon* beacon, ProcessCopy* copy) {
  Addresses logs = {0};
  readRemote(remote, beacon->settings, &copy->settings, offsetof(sunTimerEnvironment, targets));
  readRemote(remote, beacon->roster, &copy->roster, sizeof copy->roster);
  for (sunTimerRecorder** link = &copy->roster.first; *link; link = &(*link)->next) {
    *link = copyRecorder(remote, *link, &logs);
    if (!*link) break;
  }
  copyNotebook(remote, beacon->notebook, &logs, &copy->notebook, &copy->component_names);
  if (!remote->error) checkNames(remote, copy);
  expectRemote(remote, copy->roster.clock <= SUNTIMER_CLOCK_CPU);
  free(logs.items);
}

static void describeProcess(const ProcessCopy* copy, pid_t pid, sunTimerProfile* profile) {
  static const char* const clocks[] = {SUNTIMER_COUNTER_NAME, "monotonic", "cpu"};
  char text[SUNTIMER_MAX_NAME];
  sunTimerFacts* meta = &profile->meta;
  sunTimerFactSetText(profile, meta, "sundials_version", "none");
  sunTimerFactSetText(profile, meta, "suntimer_version", SUNTIMER_VERSION);
  sunTimerFactSetText(profile, meta, "command", "");
  sunTimerFactSetText(profile, meta, "clock", clocks[copy->roster.clock]);
  sunTimerProcessHost(text, sizeof text);
  sunTimerFactSetText(profile, meta, "host", text);
  sunTimerProcessDate(text, sizeof text);
  sunTimerFactSetText(profile, meta, "date", text);
  sunTimerFactSetValue(profile, meta, "pid", pid);
  if (copy->settings.ranks && !copy->settings.in_slurm_step)
    sunTimerFactSetValue(profile, meta, "ranks", copy->settings.ranks);
  profile->traced = copy->settings.trace != NULL;
  profile->complete = 0;
}

/* The processor time of another process's thread is out of reach. */
static sunTimerView viewOfCopy(const sunTimerSubject* subject, sunTimerRecorder* recorder) {
  return (sunTimerView){.tree = &recorder->tree,
                        .now = subject->now,
                        .now_known = subject->roster->clock != SUNTIMER_CLOCK_CPU};
}

static Reading readCopy(const ProcessCopy* copy, pid_t pid) {
  const sunTimerClockKind clock = copy->roster.clock;
  const sunTimerSubject subject = {.roster = &copy->roster,
                                   .notebook = &copy->notebook,
                                   .view_of = viewOfCopy,
                                   .now = wallClock(clock),
                                   .rate = clock == SUNTIMER_CLOCK_COUNTER ? sunTimerClockRate(NULL)
                                                                           : 1e-9,
                                   .rank = copy->settings.rank,
                                   .sample = copy->settings.sample,
                                   .is_cut_short = 1};
  Reading reading = {.profile = need(sunTimerProfileCreate()),
                     .t = NAN,
                     .h = NAN,
                     .end = NAN,
                     .moment = sunTimerProcessMoment()};
  for (sunTimerRecorder* recorder = copy->roster.first; recorder; recorder = recorder->next) {
    const sunTimerView view = viewOfCopy(&subject, recorder);
    showWaitingSteps(recorder, &view);
    if (!isnan(reading.t)) continue;
    const sunTimerStand stand = sunTimerOutermostStand(recorder);
    reading.t = stand.t;
    reading.h = stand.h;
    reading.end = stand.end;
  }
  describeProcess(copy, pid, reading.profile);
  sunTimerSubjectRead(&subject, reading.profile);
  sunTimerNoteClockCost(reading.profile);
  reading.profile->wall_seconds =
      (double)sunTimerSince(copy->roster.wall_start, subject.now) * subject.rate;
  return reading;
}

static int tryToRead(const Notice* notice, Reading* reading) {
  Remote remote = {.pid = notice->pid};
  ProcessCopy* copy = need(calloc(1, sizeof *copy));
  sunTimerBeacon beacon;
  findBeacon(&remote, notice, &beacon);
  copyProcess(&remote, &beacon, copy);
  if (!remote.error) {
    const Reading fresh = readCopy(copy, notice->pid);
    nameComponents(&remote, &copy->component_names, fresh.profile);
    if (expectRemote(&remote, !fresh.profile->failed && fresh.profile->location_count)) {
      *reading = fresh;
    } else {
      sunTimerProfileFree(fresh.profile);
    }
  }
  free(copy);
  freeRemote(&remote);
  return remote.error;
}

int readProcess(const Notice* notice, Reading* reading) {
  if (!notice->is_on_this_host) return ESRCH;
  if (!notice->beacon) return EPROTO;
  startReadingClock();
  if (sunTimerProcessMoment() - clock_start < calibration.tv_nsec) nanosleep(&calibration, NULL);
  int error = EAGAIN;
  for (int tries = 0; error == EAGAIN && tries < MAX_TRIES; tries++)
    error = tryToRead(notice, reading);
  return error;
}
