/* Walks, merges and frees records by their tables. */
#include "records.h"

#include <stdlib.h>
#include <string.h>

int sunTimerItemCount(const sunTimerMember* member, const void* record) {
  const void* count = (const char*)record + member->count_offset;
  if (!member->count_size) return member->type == SUNTIMER_MEMBER_RECORD;
  return member->count_size == sizeof(int) ? *(const int*)count : (int)*(const long long*)count;
}

static void setItemCount(const sunTimerMember* member, char* record, int count) {
  const long long wide = count;
  memcpy(record + member->count_offset,
         member->count_size == sizeof count ? (const void*)&count : (const void*)&wide,
         member->count_size);
}

void* sunTimerItem(const sunTimerMember* member, const void* record, int index) {
  void* field = (char*)record + member->offset;
  char* first = field;
  if (sunTimerMemberIsAllocated(member)) memcpy(&first, field, sizeof first);
  return index ? first + (size_t)index * member->size : first;
}

void* sunTimerItemAppend(sunTimerProfile* profile, const sunTimerMember* member, void* record) {
  const int count = sunTimerItemCount(member, record);
  if (sunTimerMemberIsAllocated(member)) {
    void* items = sunTimerGrow(sunTimerItem(member, record, 0), count, member->size);
    if (!items) return sunTimerProfileFail(profile);
    memcpy((char*)record + member->offset, &items, sizeof items);
  } else if ((size_t)count == member->limit) {
    return NULL;
  }
  setItemCount(member, record, count + 1);
  return sunTimerItem(member, record, count);
}

void sunTimerItemsForget(const sunTimerMember* member, void* record) {
  memset((char*)record + member->offset, 0, sizeof(void*));
  setItemCount(member, record, 0);
}

static double numberOf(const sunTimerMember* member, const void* record) {
  const void* field = (const char*)record + member->offset;
  if (member->type <= SUNTIMER_MEMBER_WORD) return *(const int*)field;
  if (member->type <= SUNTIMER_MEMBER_PLACE) return (double)*(const long long*)field;
  return *(const double*)field;
}

int sunTimerMemberIsEmpty(const sunTimerMember* member, const void* record) {
  const void* field = (const char*)record + member->offset;
  if (member->type <= SUNTIMER_MEMBER_KNOWN) return numberOf(member, record) == 0;
  if (member->type == SUNTIMER_MEMBER_TEXT) return !*(const char* const*)field;
  if (member->type == SUNTIMER_MEMBER_CHARS) return !*(const char*)field;
  if (member->type == SUNTIMER_MEMBER_INDICES) return !((const sunTimerIndices*)field)->count;
  if (sunTimerMemberIsFacts(member)) return !((const sunTimerFacts*)field)->count;
  if (member->type != SUNTIMER_MEMBER_RECORD) return !sunTimerItemCount(member, record);
  const sunTimerMember* inner = member->members;
  while (inner->name && sunTimerMemberIsEmpty(inner, field)) inner++;
  return !inner->name;
}

typedef struct {
  sunTimerProfile* profile;
  const int* solver_of;
} Merge;

/* Copies a number or a text, in the terms of the merged profile. */
static void copyValue(const Merge* merge, const sunTimerMember* member, void* to,
                      const void* from) {
  memcpy(to, from, member->size);
  if (member->type == SUNTIMER_MEMBER_TEXT) {
    *(const char**)to = sunTimerProfileString(merge->profile, *(const char**)to);
  } else if (member->type == SUNTIMER_MEMBER_SOLVER && merge->solver_of && *(int*)to >= 0) {
    *(int*)to = merge->solver_of[*(int*)to];
  }
}

static void addFacts(sunTimerProfile* profile, sunTimerMemberType type, sunTimerFacts* sum,
                     const sunTimerFacts* part) {
  for (int i = 0; i < part->count; i++) {
    sunTimerFact* fact = &part->items[i];
    if (type == SUNTIMER_MEMBER_COUNTS) {
      sunTimerFactAdd(profile, sum, fact->key, fact->value);
    } else if (type == SUNTIMER_MEMBER_RANGES) {
      sunTimerFactWiden(profile, sum, fact->key, fact->value, fact->max);
    } else {
      sunTimerFactSet(profile, sum, *fact);
    }
  }
}

static int haveSameKey(const Merge* merge, const sunTimerMember* member, const char* old,
                       const char* part) {
  for (; member->name; member++) {
    union {
      int index;
      long long count;
      const char* text;
    } key;
    if (member->merge != SUNTIMER_MERGE_KEY) continue;
    copyValue(merge, member, &key, part + member->offset);
    if (memcmp(&key, old + member->offset, member->size) != 0) return 0;
  }
  return 1;
}

static void mergeRecord(const Merge* merge, const sunTimerMember* member, char* sum,
                        const char* part, int is_new);

static void addItem(const Merge* merge, const sunTimerMember* list, void* sum, const void* item) {
  const int count = sunTimerItemCount(list, sum);
  int at = 0;
  while (at < count && !haveSameKey(merge, list->members, sunTimerItem(list, sum, at), item)) at++;
  void* to =
      at < count ? sunTimerItem(list, sum, at) : sunTimerItemAppend(merge->profile, list, sum);
  if (to) mergeRecord(merge, list->members, to, item, at == count);
}

static int isReplaced(const sunTimerMember* member, const void* sum, const void* part) {
  switch (member->merge) {
  case SUNTIMER_MERGE_LARGEST: return numberOf(member, part) > numberOf(member, sum);
  case SUNTIMER_MERGE_SMALLEST: return numberOf(member, part) < numberOf(member, sum);
  case SUNTIMER_MERGE_FIRST:
    return sunTimerMemberIsEmpty(member, sum) && !sunTimerMemberIsEmpty(member, part);
  default: return 0;
  }
}

/* A new record is zeroed, and becomes a copy of `part`. */
static void mergeRecord(const Merge* merge, const sunTimerMember* member, char* sum,
                        const char* part, int is_new) {
  for (; member->name; member++) {
    void* to = sum + member->offset;
    const void* from = part + member->offset;
    const int is_copied = is_new || isReplaced(member, sum, part);
    if (!is_copied && member->merge != SUNTIMER_MERGE_ADD) continue;
    if (member->type == SUNTIMER_MEMBER_RECORD) {
      mergeRecord(merge, member->members, to, from, is_copied);
    } else if (member->members) {
      for (int i = 0; i < sunTimerItemCount(member, part); i++)
        addItem(merge, member, sum, sunTimerItem(member, part, i));
    } else if (sunTimerMemberIsFacts(member)) {
      addFacts(merge->profile, member->type, to, from);
    } else if (is_copied) {
      copyValue(merge, member, to, from);
    } else if (member->type == SUNTIMER_MEMBER_COUNT) {
      *(long long*)to += *(const long long*)from;
    } else {
      *(double*)to += *(const double*)from;
    }
  }
}

void sunTimerRecordMerge(sunTimerProfile* profile, const sunTimerMember* members, void* sum,
                         const void* part, const int* solver_of) {
  mergeRecord(&(Merge){profile, solver_of}, members, sum, part, 0);
}

void sunTimerProfileAddFailure(sunTimerProfile* profile, const sunTimerFailure* failure) {
  const sunTimerMember* list = sunTimerRunMembers;
  while (list->offset != offsetof(sunTimerProfile, failures)) list++;
  if (failure->count > 0) addItem(&(Merge){profile, NULL}, list, profile, failure);
}

static void freeRecord(const sunTimerMember* member, void* record) {
  for (; member->name; member++) {
    if (sunTimerMemberIsFacts(member)) sunTimerFactsFree((void*)((char*)record + member->offset));
    for (int i = 0; i < sunTimerItemCount(member, record); i++)
      freeRecord(member->members, sunTimerItem(member, record, i));
    if (sunTimerMemberIsAllocated(member)) free(sunTimerItem(member, record, 0));
  }
}

void sunTimerProfileFree(sunTimerProfile* profile) {
  if (!profile) return;
  freeRecord(sunTimerRunMembers, profile);
  for (size_t i = 0; i < profile->string_capacity; i++) free((void*)profile->strings[i]);
  free((void*)profile->strings);
  free(profile);
}
