/* The steps in which a run file's JSON becomes a profile, in their order. */
#ifndef SUNTIMER_READ_MEMBERS_H
#define SUNTIMER_READ_MEMBERS_H

#include "values.h"

/* Fills a record from an object, by its table. An absent flag or count keeps the record's value. */
void readMembers(Reader* reader, const json_t* object, const sunTimerMember* members, void* record);

/* Checks what concerns several members at once, and puts lists in a profile's order. */
void checkRun(Reader* reader, const json_t* run);

void readTotals(Reader* reader, const json_t* run);
void takeFailuresFromWarnings(Reader* reader, const json_t* run);

#endif
