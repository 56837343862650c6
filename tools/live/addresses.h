/* Finds the copy of a struct by the address that it has in the other process. */
#ifndef SUNTIMER_LIVE_ADDRESSES_H
#define SUNTIMER_LIVE_ADDRESSES_H

typedef struct {
  const void* address;
  void* copy;
} Address;

/* All zeros is empty. The owner frees `items`. */
typedef struct {
  Address* items;
  int count, is_sorted;
} Addresses;

void addAddress(Addresses* addresses, const void* address, void* copy);

/* NULL if there is none. */
void* copyAt(Addresses* addresses, const void* address);

#endif
