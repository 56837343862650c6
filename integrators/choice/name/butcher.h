/* ARKODE's Butcher tables, of all releases. One release may lack some. */
#ifndef SUNTIMER_CHOICE_BUTCHER_H
#define SUNTIMER_CHOICE_BUTCHER_H

/* A row has one table, or the two halves of a method that can also be used for an ImEx problem. */
typedef struct {
  const char *explicit_name, *implicit_name; /* NULL where it has no such half */
} sunTimerButcherRow;

/* The number of the table with this name, or -1. The name is in lower case, and may lack the prefix
 * that all have. */
int sunTimerButcherFind(const char* name);

/* Its name as SUNDIALS spells it, and the row that holds it. */
const char* sunTimerButcherName(int table);
const sunTimerButcherRow* sunTimerButcherRowOf(int table);
int sunTimerButcherOrder(int table);

#endif
