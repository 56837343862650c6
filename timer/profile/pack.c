/* A profile as bytes. Each struct goes as it lies in memory, followed by what it points to. */
#include "pack.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "../status.h"
#include "../version.h"
#include "records.h"

/* Opens the bytes, and differs where the structs may. */
typedef struct {
  char version[16];
  int profile, node, solver;
} Layout;

static const Layout layout = {SUNTIMER_VERSION, sizeof(sunTimerProfile), sizeof(sunTimerNode),
                              sizeof(sunTimerSolver)};

typedef struct {
  char* bytes; /* NULL while only counting */
  size_t count;
} Packer;

static void put(Packer* packer, const void* data, size_t size) {
  if (packer->bytes && size) memcpy(packer->bytes + packer->count, data, size);
  packer->count += size;
}

static void putText(Packer* packer, const char* text) {
  if (text) put(packer, text, strlen(text) + 1);
}

static void putFacts(Packer* packer, const sunTimerFacts* facts) {
  for (int i = 0; i < facts->count; i++) {
    put(packer, &facts->items[i], sizeof *facts->items);
    putText(packer, facts->items[i].key);
    putText(packer, facts->items[i].text);
  }
}

/* Puts what a record points to. */
static void putMembers(Packer* packer, const sunTimerMember* member, const void* record) {
  for (; member->name; member++) {
    const void* field = (const char*)record + member->offset;
    if (member->type == SUNTIMER_MEMBER_TEXT) putText(packer, *(const char* const*)field);
    if (sunTimerMemberIsFacts(member)) putFacts(packer, field);
    for (int i = 0; i < sunTimerItemCount(member, record); i++) {
      const void* item = sunTimerItem(member, record, i);
      if (sunTimerMemberIsAllocated(member)) put(packer, item, member->size);
      putMembers(packer, member->members, item);
    }
  }
}

static void putProfile(Packer* packer, const sunTimerProfile* profile) {
  put(packer, &layout, sizeof layout);
  put(packer, profile, offsetof(sunTimerProfile, failed));
  putMembers(packer, sunTimerRunMembers, profile);
}

char* sunTimerPack(const sunTimerProfile* profile, int* count) {
  Packer packer = {NULL, 0};
  putProfile(&packer, profile);
  *count = (int)(packer.count & INT_MAX);
  packer = (Packer){packer.count <= INT_MAX ? malloc(packer.count) : NULL, 0};
  if (packer.bytes) putProfile(&packer, profile);
  return packer.bytes;
}

typedef struct {
  const char *at, *end;
  sunTimerProfile* profile;
  int cut_short;
} Unpacker;

/* Whether all has gone well so far. Only then is `data` filled. */
static int get(Unpacker* unpacker, void* data, size_t size) {
  if (size > (size_t)(unpacker->end - unpacker->at)) unpacker->cut_short = 1;
  if (unpacker->cut_short || unpacker->profile->failed) return 0;
  memcpy(data, unpacker->at, size);
  unpacker->at += size;
  return 1;
}

/* `sent` is the sender's pointer, which tells only whether there is a text. */
static const char* getText(Unpacker* unpacker, const char* sent) {
  if (!sent) return NULL;
  const char* text = unpacker->at;
  const char* last = memchr(text, 0, (size_t)(unpacker->end - text));
  unpacker->cut_short |= !last;
  unpacker->at = last ? last + 1 : text;
  return last ? sunTimerProfileString(unpacker->profile, text) : "";
}

/* Replaces the sender's list by one of the new profile. */
static sunTimerFacts getFacts(Unpacker* unpacker, sunTimerFacts sent) {
  sunTimerFacts facts = {.items = NULL};
  sunTimerFact fact;
  for (int i = 0; i < sent.count && get(unpacker, &fact, sizeof fact); i++) {
    fact.key = getText(unpacker, fact.key);
    fact.text = getText(unpacker, fact.text);
    sunTimerFactSet(unpacker->profile, &facts, fact);
  }
  return facts;
}

/* Replaces each of the sender's pointers in a record. It goes on after a failure, so that the
 * profile can be freed. */
static void getMembers(Unpacker* unpacker, const sunTimerMember* member, void* record) {
  for (; member->name; member++) {
    void* field = (char*)record + member->offset;
    const int count = sunTimerItemCount(member, record);
    if (member->type == SUNTIMER_MEMBER_TEXT) {
      *(const char**)field = getText(unpacker, *(const char**)field);
    } else if (sunTimerMemberIsFacts(member)) {
      *(sunTimerFacts*)field = getFacts(unpacker, *(sunTimerFacts*)field);
    } else if (sunTimerMemberIsAllocated(member)) {
      sunTimerItemsForget(member, record);
      for (int i = 0; i < count; i++) {
        void* item = sunTimerItemAppend(unpacker->profile, member, record);
        if (!item || !get(unpacker, item, member->size)) break;
        getMembers(unpacker, member->members, item);
      }
    } else {
      for (int i = 0; i < count; i++)
        getMembers(unpacker, member->members, sunTimerItem(member, record, i));
    }
  }
}

int sunTimerUnpack(const char* bytes, int count, sunTimerProfile** profile) {
  *profile = NULL;
  if (count < (int)sizeof layout || memcmp(bytes, &layout, sizeof layout) != 0) {
    return SUNTIMER_ERR_FORMAT;
  }
  Unpacker unpacker = {bytes + sizeof layout, bytes + count, sunTimerProfileCreate(), 0};
  if (!unpacker.profile) return SUNTIMER_ERR_MEMORY;
  if (get(&unpacker, unpacker.profile, offsetof(sunTimerProfile, failed)))
    getMembers(&unpacker, sunTimerRunMembers, unpacker.profile);
  if (unpacker.profile->failed || unpacker.cut_short) {
    const int status = unpacker.profile->failed ? SUNTIMER_ERR_MEMORY : SUNTIMER_ERR_FORMAT;
    sunTimerProfileFree(unpacker.profile);
    return status;
  }
  *profile = unpacker.profile;
  return SUNTIMER_SUCCESS;
}
