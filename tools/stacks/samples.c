/* Adds stacks to the tree of call paths. */
#include "samples.h"

#include <stdlib.h>

#include "command.h"

/* The callee moves to the front, where the frequent ones then are. */
static Path* calleeOf(Path* caller, Address address) {
  Path** link = &caller->first_callee;
  while (*link &&
         ((*link)->address.object != address.object || (*link)->address.offset != address.offset))
    link = &(*link)->next;
  Path* callee = *link ? *link : need(calloc(1, sizeof *callee));
  *link = callee->next;
  callee->address = address;
  callee->next = caller->first_callee;
  caller->first_callee = callee;
  return callee;
}

void addSample(Samples* samples, const Address* frames, int count, double seconds) {
  Path* path = &samples->root;
  path->seconds += seconds;
  for (int i = count - 1; i >= 0; i--) {
    path = calleeOf(path, frames[i]);
    path->seconds += seconds;
  }
  path->self_seconds += seconds;
  samples->count++;
}

static void freeCallees(Path* caller) {
  for (Path *callee = caller->first_callee, *next; callee; callee = next) {
    next = callee->next;
    freeCallees(callee);
    free(callee);
  }
}

void freeSamples(Samples* samples) { freeCallees(&samples->root); }
