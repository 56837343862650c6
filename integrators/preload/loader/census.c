#include "census.h"

/* The loader's list of objects, at one moment. */
typedef struct {
  unsigned long long added, removed; /* since the process began */
  int count;
} Census;

static Census last_census;
static int first_new; /* the objects from this one on have not been seen */

static int countObject(struct dl_phdr_info* info, size_t size, void* data) {
  Census* census = data;
  (void)size;
  census->added = info->dlpi_adds;
  census->removed = info->dlpi_subs;
  census->count++;
  return census->added == last_census.added;
}

int censusTake(int* have_gone) {
  Census census = {.count = 0};
  if (dl_iterate_phdr(countObject, &census)) return 0;
  /* New objects come last. One that has come and gone makes us look at an old one again. */
  const unsigned long long added = census.added - last_census.added;
  first_new = added < (unsigned long long)census.count ? census.count - (int)added : 0;
  *have_gone = census.removed != last_census.removed;
  last_census = census;
  return 1;
}

typedef struct {
  int index, first;
  ObjectVisitor visit;
} Walk;

static int visitObject(struct dl_phdr_info* info, size_t size, void* data) {
  Walk* walk = data;
  Object object;
  const int index = walk->index++;
  (void)size;
  if (index >= walk->first && objectRead(info, &object)) walk->visit(&object);
  return 0;
}

void visitAllObjects(ObjectVisitor visit) {
  dl_iterate_phdr(visitObject, &(Walk){.first = 0, .visit = visit});
}

void visitNewObjects(ObjectVisitor visit) {
  dl_iterate_phdr(visitObject, &(Walk){.first = first_new, .visit = visit});
}
