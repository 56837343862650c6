/* Works on a record: any struct that a table of members.h describes. */
#ifndef SUNTIMER_RECORDS_H
#define SUNTIMER_RECORDS_H

#include "members.h"

/* The structs that a member of `record` holds: one for a record, and none for a plain value. */
int sunTimerItemCount(const sunTimerMember* member, const void* record);
void* sunTimerItem(const sunTimerMember* member, const void* record, int index);

/* A new last item, zeroed. NULL if an array is full, or without memory. */
void* sunTimerItemAppend(sunTimerProfile* profile, const sunTimerMember* member, void* record);

/* Empties a list without freeing it. */
void sunTimerItemsForget(const sunTimerMember* member, void* record);

/* Whether the member holds nothing but zeros. */
int sunTimerMemberIsEmpty(const sunTimerMember* member, const void* record);

/* Merges `part` into `sum`, each member by its rule. `part` may belong to another profile;
 * `solver_of` then gives the index in this one of each of its solvers, and is otherwise NULL. */
void sunTimerRecordMerge(sunTimerProfile* profile, const sunTimerMember* members, void* sum,
                         const void* part, const int* solver_of);

#endif
