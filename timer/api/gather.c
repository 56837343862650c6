/* Brings the profiles of a group of processes to its rank 0, which merges and writes them.
 *
 * Rank 0 calls on each other rank in turn. That one offers the size of its profile, or else its
 * failure, and sends the profile only once rank 0 has room for it. In the end rank 0 tells everyone
 * the outcome. So whoever runs out of memory, no rank waits for a message that will not come. */
#include <stdlib.h>

#include "../process/output.h"
#include "../profile/merge.h"
#include "../profile/pack.h"
#include "../snapshot/snapshot.h"
#include "../status.h"
#include "../system/guard.h"
#include "settle.h"
#include "start.h"

#include <sundials/sundials_timer_group.h>

typedef struct {
  sunTimerMove move;
  void* transport;
  int rank, size, ndims;
  const int* grid;
  const char* target;
} Group;

/* These two pass a size or a status, and return it or SUNTIMER_ERR_MPI. */
static int tell(const Group* group, int peer, int number) {
  const int failed = group->move(group->transport, &number, sizeof number, peer, 1);
  return failed ? SUNTIMER_ERR_MPI : number;
}

static int hear(const Group* group, int peer) {
  int number = 0;
  const int failed = group->move(group->transport, &number, sizeof number, peer, 0);
  return failed ? SUNTIMER_ERR_MPI : number;
}

static sunTimerProfile* ownProfile(const Group* group) {
  const int* sizes = group->grid;
  const int ndims = group->ndims;
  sunTimerProfile* profile = ndims > 0 && !sizes ? NULL : sunTimerSnapshot(group->rank);
  if (!profile) return NULL;
  sunTimerFactSetValue(profile, &profile->meta, "ranks", group->size);
  if (ndims > 0 && ndims <= SUNTIMER_MAX_DIMENSIONS) {
    sunTimerProfilePlace(profile, "MPI Cartesian communicator", ndims, sizes, sizes + ndims,
                         group->rank, sizes + ndims + ndims);
  }
  if (!profile->failed) return profile;
  sunTimerProfileFree(profile);
  return NULL;
}

static int contribute(const Group* group, const sunTimerProfile* profile) {
  int count = 0;
  char* bytes = profile ? sunTimerPack(profile, &count) : NULL;
  if (hear(group, 0) == SUNTIMER_SUCCESS &&
      tell(group, 0, bytes ? count : SUNTIMER_ERR_MEMORY) > 0 &&
      hear(group, 0) == SUNTIMER_SUCCESS) {
    group->move(group->transport, bytes, count, 0, 1);
  }
  free(bytes);
  return hear(group, 0);
}

static int fetch(const Group* group, int peer, sunTimerProfile** profile) {
  const int count = hear(group, peer);
  if (count <= 0) return count;
  char* bytes = malloc((size_t)count);
  int status = tell(group, peer, bytes ? SUNTIMER_SUCCESS : SUNTIMER_ERR_MEMORY);
  if (!status && group->move(group->transport, bytes, count, peer, 0)) status = SUNTIMER_ERR_MPI;
  if (!status) status = sunTimerUnpack(bytes, count, profile);
  free(bytes);
  return status;
}

static int writeMerged(const Group* group, sunTimerProfile** parts) {
  sunTimerProfile* merged = sunTimerMerge((const sunTimerProfile* const*)parts, group->size);
  const int status = sunTimerOutput(merged, group->target);
  sunTimerProfileFree(merged);
  return status;
}

static void explain(int status) {
  const char* cause = status == SUNTIMER_ERR_MEMORY   ? "a rank is out of memory"
                      : status == SUNTIMER_ERR_FORMAT ? "the ranks run different builds of suntimer"
                      : status == SUNTIMER_ERR_MPI    ? "a message failed"
                                                      : "rank 0 has no target";
  fprintf(stderr, "suntimer: cannot gather the ranks: %s\n", cause);
}

static int collect(const Group* group, sunTimerProfile* own) {
  sunTimerProfile** parts = calloc((size_t)group->size, sizeof(sunTimerProfile*));
  int status = own && parts ? SUNTIMER_SUCCESS : SUNTIMER_ERR_MEMORY;
  if (!group->target) status = SUNTIMER_ERR_ARGUMENT;
  if (parts) parts[0] = own;
  for (int peer = 1; peer < group->size; peer++) {
    const int called = tell(group, peer, status);
    if (!status) status = called ? called : fetch(group, peer, &parts[peer]);
  }
  if (status) explain(status);
  if (!status) status = writeMerged(group, parts);
  for (int peer = 1; peer < group->size; peer++) {
    tell(group, peer, status);
    if (parts) sunTimerProfileFree(parts[peer]);
  }
  free((void*)parts);
  return status;
}

static int gather(void* argument) {
  const Group* group = argument;
  sunTimerProfile* own = ownProfile(group);
  const int status = group->rank == 0 ? collect(group, own) : contribute(group, own);
  sunTimerProfileFree(own);
  return status;
}

int SUNTimer_WriteGroup(sunTimerMove move, void* transport, int rank, int size, int ndims,
                        const int* grid, const char* target) {
  Group group = {move, transport, rank, size, ndims, grid, target};
  if (!move || rank < 0 || rank >= size) return SUNTIMER_ERR_ARGUMENT;
  sunTimerSettle(SUNTIMER_STACK());
  return sunTimerGuarded(gather, &group);
}
