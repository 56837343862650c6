/* Finds the copy of a struct by the address that it has in the other process. */
#include "addresses.h"

#include <stdint.h>
#include <stdlib.h>

#include "command.h"

static int byAddress(const void* left, const void* right) {
  const Address *a = left, *b = right;
  return ORDER((uintptr_t)a->address, (uintptr_t)b->address);
}

void addAddress(Addresses* addresses, const void* address, void* copy) {
  addresses->items = need(sunTimerGrow(addresses->items, addresses->count, sizeof(Address)));
  addresses->items[addresses->count++] = (Address){address, copy};
  addresses->is_sorted = 0;
}

void* copyAt(Addresses* addresses, const void* address) {
  const size_t count = (size_t)addresses->count;
  if (!count) return NULL;
  if (!addresses->is_sorted) qsort(addresses->items, count, sizeof(Address), byAddress);
  addresses->is_sorted = 1;
  const Address key = {.address = address};
  const Address* found = bsearch(&key, addresses->items, count, sizeof key, byAddress);
  return found ? found->copy : NULL;
}
