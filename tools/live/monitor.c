/* Follows the processes of one run from outside. */
#include "monitor.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "command.h"
#include "folder.h"
#include "profile/merge.h"
#include "read/read.h"
#include "stacks/permission.h"
#include "write/write.h"

/* The first member of a Monitored is its path. */
static void* findPath(const char* path, void* items, int count, size_t size) {
  return count ? bsearch(&path, items, (size_t)count, size, compareTexts) : NULL;
}

static void freeProcesses(Monitored* processes, int count) {
  for (int i = 0; i < count; i++) {
    free(processes[i].path);
    sunTimerProfileFree(processes[i].reading.profile);
  }
  free(processes);
}

static void readListed(Monitor* monitor, char* const* paths, double least_age) {
  Monitored* const earlier = monitor->processes;
  const int earlier_count = monitor->process_count;
  Monitored* processes = NULL;
  int count = 0;
  for (Notice notice; paths && *paths; paths++) {
    if (!parseNotice(*paths, &notice) || secondsSinceMoment(notice.moment) < least_age) continue;
    if (monitor->only && notice.pid != monitor->only) continue;
    processes = need(sunTimerGrow(processes, count, sizeof *processes));
    Monitored* process = &processes[count++];
    *process = (Monitored){.path = formatted("%s", *paths), .notice = notice};
    process->error = readProcess(&notice, &process->reading);
    Monitored* known = findPath(*paths, earlier, earlier_count, sizeof *earlier);
    if (!process->error || !known || !known->reading.profile) continue;
    process->reading = known->reading;
    known->reading.profile = NULL;
  }
  freeProcesses(earlier, earlier_count);
  if (count) qsort(processes, (size_t)count, sizeof *processes, compareTexts);
  monitor->processes = processes;
  monitor->process_count = count;
}

void readProcesses(Monitor* monitor, double least_age) {
  char** paths = listFolder(monitor->folder);
  readListed(monitor, paths, least_age);
  freeList(paths);
}

Reading takeLastReading(Monitor* monitor, const char* path) {
  Monitored* process = findPath(path, monitor->processes, monitor->process_count, sizeof *process);
  if (!process) return (Reading){0};
  const Reading reading = process->reading;
  process->reading.profile = NULL;
  return reading;
}

/* A run file is named RANK.HOST.PID.MOMENT.json. That of a running process will be written anew. */
static int isOfRunningProcess(const Monitor* monitor, const char* path) {
  const char* field = path + strlen(path);
  for (int dots = 0; dots < 3 && field > path;) dots += *--field == '.';
  const long pid = strtol(field + 1, NULL, 10);
  for (int i = 0; i < monitor->process_count; i++) {
    if (monitor->processes[i].notice.pid == pid) return 1;
  }
  return 0;
}

typedef struct {
  const sunTimerProfile** items;
  int count;
} Parts;

static void addPart(Parts* parts, const sunTimerProfile* part) {
  if (!part) return;
  parts->items = need(sunTimerGrow(parts->items, parts->count, sizeof(void*)));
  parts->items[parts->count++] = part;
}

static void addFinished(Monitor* monitor, char* const* paths) {
  Texts* seen = &monitor->finished_paths;
  const int known = seen->count;
  Parts parts = {0};
  addPart(&parts, monitor->finished);
  for (; paths && *paths; paths++) {
    if (!sunTimerHasExtension(*paths, ".json") || isOfRunningProcess(monitor, *paths)) continue;
    if (findPath(*paths, seen->items, known, sizeof(char*))) continue;
    char* error = NULL;
    sunTimerProfile* part = loadRun(*paths, &error);
    if (part) part->stopped = (sunTimerStop){0};
    addPart(&parts, part);
    free(error);
    addText(seen, formatted("%s", *paths));
  }
  if (seen->count > known) {
    qsort(seen->items, (size_t)seen->count, sizeof(char*), compareTexts);
    monitor->finished = parts.count ? need(sunTimerMerge(parts.items, parts.count)) : NULL;
    for (int i = 0; i < parts.count; i++) sunTimerProfileFree((sunTimerProfile*)parts.items[i]);
  }
  free(parts.items);
}

static int isInEntry(const sunTimerLocation* location, int node) {
  while (node >= 0 && !location->nodes[node].entry) node = location->nodes[node].parent;
  return node >= 0;
}

/* The locations ascend by rank. */
static void addUp(RunState* state) {
  long long rank_steps = 0;
  double rank_seconds = 0;
  for (int i = 0; i < state->profile->location_count; i++) {
    const sunTimerLocation* location = &state->profile->locations[i];
    if (i > 0 && location[-1].rank != location->rank) {
      rank_steps = 0;
      rank_seconds = 0;
    }
    for (int j = 0; j < location->tally_count; j++)
      rank_steps += (long long)sunTimerFactValue(&location->tallies[j].counters, "steps");
    if (rank_steps > state->steps) state->steps = rank_steps;
    for (int j = 0; j < location->node_count; j++) {
      const sunTimerNode* node = &location->nodes[j];
      if (node->entry && !isInEntry(location, node->parent)) rank_seconds += node->seconds;
    }
    state->solver_seconds = fmax(state->solver_seconds, rank_seconds);
  }
}

static int leads(const Monitored* process, const Monitored* leader) {
  if (process->error || isnan(process->reading.t)) return 0;
  if (!leader) return 1;
  const int rank = process->reading.profile->locations->rank;
  const int leaders = leader->reading.profile->locations->rank;
  return rank != leaders ? rank < leaders : process->notice.moment < leader->notice.moment;
}

/* Where a process stood when it died is not where the run stands. */
static void addProcess(Parts* parts, const Monitored* process, sunTimerProfile* shallow_copy) {
  if (!process->reading.profile) return;
  *shallow_copy = *process->reading.profile;
  if (process->error) shallow_copy->stopped = (sunTimerStop){0};
  addPart(parts, shallow_copy);
}

RunState readRunState(Monitor* monitor) {
  RunState state = {.t = NAN, .h = NAN, .end = NAN};
  char** paths = listFolder(monitor->folder);
  readListed(monitor, paths, -INFINITY);
  if (!monitor->only) addFinished(monitor, paths);
  freeList(paths);

  Parts parts = {0};
  const Monitored* leader = NULL;
  sunTimerProfile* copies = need(calloc((size_t)monitor->process_count + 1, sizeof *copies));
  addPart(&parts, monitor->finished);
  for (int i = 0; i < monitor->process_count; i++) {
    const Monitored* process = &monitor->processes[i];
    addProcess(&parts, process, &copies[i]);
    if (leads(process, leader)) leader = process;
    if (!process->error || process->error == ESRCH || process->error == EAGAIN) continue;
    state.error = process->error;
    state.unread = process->notice.pid;
  }
  if (leader) {
    state.t = leader->reading.t;
    state.h = leader->reading.h;
    state.end = leader->reading.end;
  }
  if (parts.count) {
    state.profile = need(sunTimerMerge(parts.items, parts.count));
    state.profile->executions = 1;
    state.profile->complete = 0;
    addUp(&state);
  }
  free(parts.items);
  free(copies);
  return state;
}

int tellWhyUnread(const RunState* state) {
  /* Reading takes the same permission as tracing. */
  char* ban = state->error == EPERM ? whyForbidden(state->unread) : NULL;
  const char* cause = state->error == EPROTO ? "its timers are those of another build of suntimer"
                                             : strerror(state->error);
  const int status =
      complain("process %d cannot be read: %s", (int)state->unread, ban ? ban : cause);
  free(ban);
  return status;
}

void freeMonitor(Monitor* monitor) {
  freeProcesses(monitor->processes, monitor->process_count);
  sunTimerProfileFree(monitor->finished);
  freeList(monitor->finished_paths.items);
}
