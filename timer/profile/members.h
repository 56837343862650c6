/* The members of the run file, described once. Writing, reading, packing, merging and freeing a
 * profile all follow these tables, so a new member needs its declaration, a row in members.c, and
 * the code that fills it. */
#ifndef SUNTIMER_MEMBERS_H
#define SUNTIMER_MEMBERS_H

#include "profile.h"

/* What a run file may hold: kinds of failure, and bytes in the name of one's entry point. */
enum { SUNTIMER_MAX_FAILURES = 4096, SUNTIMER_MAX_ENTRY_NAME = 64 };

/* A type gives the field's C type, its form in JSON, and what a reader accepts. */
typedef enum {
  SUNTIMER_MEMBER_FLAG,    /* int: true or false */
  SUNTIMER_MEMBER_INTEGER, /* int */
  SUNTIMER_MEMBER_INDEX,   /* int, from 0 */
  SUNTIMER_MEMBER_SOLVER,  /* int: an index in the profile's solvers; -1 is left out */
  SUNTIMER_MEMBER_WORD,    /* int: an index in `words`; an unknown word reads as the first */
  SUNTIMER_MEMBER_COUNT,   /* long long, from 0 */
  SUNTIMER_MEMBER_PLACE,   /* long long, from 0; -1 is left out */
  SUNTIMER_MEMBER_SECONDS, /* double, from 0 */
  SUNTIMER_MEMBER_REAL,    /* double, which may be NaN or infinite */
  SUNTIMER_MEMBER_KNOWN,   /* the same, but NaN is left out */
  SUNTIMER_MEMBER_TEXT,    /* an interned string; NULL is left out */
  SUNTIMER_MEMBER_CHARS,   /* an array of char */
  SUNTIMER_MEMBER_INDICES, /* sunTimerIndices */

  /* These are sunTimerFacts. NAMES is an array of the keys, and the others are objects. */
  SUNTIMER_MEMBER_NAMES,
  SUNTIMER_MEMBER_TEXTS,
  SUNTIMER_MEMBER_TEXTS_AND_REALS,
  SUNTIMER_MEMBER_REALS,
  SUNTIMER_MEMBER_COUNTS,
  SUNTIMER_MEMBER_RANGES,

  /* These hold structs, which `members` describes. */
  SUNTIMER_MEMBER_RECORD, /* one */
  SUNTIMER_MEMBER_ARRAY,  /* an array, with a count of those in use */
  SUNTIMER_MEMBER_LIST,   /* a pointer to what sunTimerGrow has grown, with a count */
  SUNTIMER_MEMBER_TREE,   /* a list of nodes, which JSON nests */

  /* These have no field. Each is written, and if need be read, by code of its own. */
  SUNTIMER_MEMBER_OVERHEAD,
  SUNTIMER_MEMBER_TIMERS,
  SUNTIMER_MEMBER_FINDINGS,
  SUNTIMER_MEMBER_FLAG_NAME,
  SUNTIMER_MEMBER_MEAN_ORDER,
  SUNTIMER_MEMBER_DENSITY
} sunTimerMemberType;

/* What a merge makes of a member that both sides have. */
typedef enum {
  SUNTIMER_MERGE_NONE, /* it stays, unless code of its own changes it */
  SUNTIMER_MERGE_KEY,  /* it stays, and tells which items of a list belong together */
  SUNTIMER_MERGE_ADD,  /* sums numbers, widens ranges, joins names, merges records and items */
  SUNTIMER_MERGE_LARGEST,
  SUNTIMER_MERGE_SMALLEST,
  SUNTIMER_MERGE_FIRST /* the first that is not empty */
} sunTimerMergeRule;

typedef enum {
  SUNTIMER_PRESENCE_ALWAYS,   /* it is written, but a reader can do without it */
  SUNTIMER_PRESENCE_REQUIRED, /* a reader refuses a file without it */
  SUNTIMER_PRESENCE_OPTIONAL, /* it is left out if it is empty */
  SUNTIMER_PRESENCE_IF_SEEN   /* it is left out if it is empty and the profile's `missing` has it */
} sunTimerPresence;

/* A table ends with a row that has no name. */
typedef struct sunTimerMember {
  const char* name;
  sunTimerMemberType type;
  sunTimerMergeRule merge;
  sunTimerPresence presence;
  int new_line;                         /* it begins a line of the file */
  size_t offset, size;                  /* the size is that of one item, where there are several */
  size_t count_offset, count_size;      /* of the number of items: an int or a long long */
  size_t limit;                         /* the most items that are read; the number of `words` */
  const struct sunTimerMember* members; /* of a record or an item */
  const char* const* words;
  const char* absent; /* the text that stands for one that is not there */
} sunTimerMember;

/* The tables of sunTimerProfile, sunTimerSolver and sunTimerLocation. */
extern const sunTimerMember sunTimerRunMembers[], sunTimerSolverMembers[],
    sunTimerLocationMembers[];

static inline int sunTimerMemberIsFacts(const sunTimerMember* member) {
  return member->type >= SUNTIMER_MEMBER_NAMES && member->type <= SUNTIMER_MEMBER_RANGES;
}

static inline int sunTimerMemberIsAllocated(const sunTimerMember* member) {
  return member->type == SUNTIMER_MEMBER_LIST || member->type == SUNTIMER_MEMBER_TREE;
}

#endif
