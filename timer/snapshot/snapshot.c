/* This process's profile. */
#include "snapshot.h"

#include <stdio.h>

#include "../notes/settings.h"
#include "../system/mappings.h"
#include "../system/process.h"
#include "../version.h"
#include "subject_reader.h"

/* The ranks of the MPI job that this process belongs to, or 0 if that is unknown or there is none.
 */
static int jobSize(void) {
  /* Slurm starts serial programs as it does MPI's, and a shell in a step hands its rank to all. */
  return sunTimerSettings.in_slurm_step && !sunTimerMayHoldMpi() ? 0 : sunTimerSettings.ranks;
}

static void describeRun(sunTimerProfile* profile) {
  char text[SUNTIMER_MAX_NAME];
  sunTimerFacts* meta = &profile->meta;
  sunTimerFactSetText(profile, meta, "sundials_version", SUNDIALS_VERSION);
  sunTimerFactSetText(profile, meta, "suntimer_version", SUNTIMER_VERSION);
  sunTimerProcessCommand(text, sizeof text);
  sunTimerFactSetText(profile, meta, "command", text);
  sunTimerFactSetText(profile, meta, "clock", sunTimerClockName());
  sunTimerProcessHost(text, sizeof text);
  sunTimerFactSetText(profile, meta, "host", text);
  sunTimerProcessDate(text, sizeof text);
  sunTimerFactSetText(profile, meta, "date", text);
  sunTimerFactSetValue(profile, meta, "pid", sunTimerProcessId());
  const int ranks = jobSize();
  if (ranks) {
    sunTimerFactSetValue(profile, meta, "ranks", ranks);
    snprintf(text, sizeof text, "%016llx", sunTimerSettings.job);
    sunTimerFactSetText(profile, meta, "job", text);
  }
  profile->traced = sunTimerSettings.trace != NULL;
}

/* A run in which nothing was timed still has its root. */
static void addBareLocation(sunTimerProfile* profile, int rank) {
  sunTimerLocation* location =
      sunTimerProfileAddLocation(profile, rank, 0, sunTimerFactText(&profile->meta, "host"));
  sunTimerNode* root = location ? sunTimerProfileAddNode(profile, location, -1, "run") : NULL;
  if (!root) return;
  root->calls = 1;
  root->seconds = root->min_seconds = root->max_seconds =
      sunTimerSettings.clock == SUNTIMER_CLOCK_CPU ? 0 : profile->wall_seconds;
}

static sunTimerView viewOfThread(const sunTimerSubject* subject, sunTimerRecorder* recorder) {
  (void)subject;
  return sunTimerViewOf(recorder);
}

static sunTimerProfile* takeSnapshot(int rank, int at_end, int is_killed) {
  sunTimerProfile* profile = sunTimerProfileCreate();
  if (!profile) return NULL;
  if (rank < 0) rank = sunTimerSettings.rank;
  describeRun(profile);
  const sunTimerSubject subject = {.roster = sunTimerThisRoster(),
                                   .notebook = &sunTimerNotes,
                                   .view_of = viewOfThread,
                                   .rate = sunTimerClockRate(NULL),
                                   .rank = rank,
                                   .sample = sunTimerSettings.sample,
                                   .at_end = at_end,
                                   .is_cut_short = is_killed,
                                   .caller = sunTimerThreadRecorder};

  sunTimerLock(SUNTIMER_LOCK_STATE);
  sunTimerSubjectRead(&subject, profile);
  const sunTimerTicks wall = sunTimerSince(subject.roster->wall_start, sunTimerClockWall());
  sunTimerUnlock(SUNTIMER_LOCK_STATE);
  profile->wall_seconds = (double)wall * subject.rate;
  if (!profile->location_count) addBareLocation(profile, rank);
  sunTimerNoteClockCost(profile);
  if (!profile->failed) return profile;
  sunTimerProfileFree(profile);
  return NULL;
}

sunTimerProfile* sunTimerSnapshot(int rank) { return takeSnapshot(rank, 0, 0); }
sunTimerProfile* sunTimerSnapshotAtEnd(int is_killed) { return takeSnapshot(-1, 1, is_killed); }
