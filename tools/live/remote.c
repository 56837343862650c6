/* Copies memory out of another process. */
#include "remote.h"

#include <errno.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/uio.h>

#include "command.h"

/* A text is read up to the end of a page, since the next may be missing. */
enum { PAGE_BYTES = 4096, MAX_TEXT = 4 * SUNTIMER_MAX_NAME + 1 };

/* This ends a list that leads in a circle. */
static const size_t max_bytes = (size_t)1 << 29;

int expectRemote(Remote* remote, int holds) {
  if (!holds && !remote->error) remote->error = EAGAIN;
  return !remote->error;
}

int readRemote(Remote* remote, const void* address, void* to, size_t size) {
  const struct iovec here = {to, size}, there = {(void*)address, size};
  const ssize_t count = remote->error ? 0 : process_vm_readv(remote->pid, &here, 1, &there, 1, 0);
  if (count < 0 && errno != EFAULT) remote->error = errno;
  if (expectRemote(remote, count == (ssize_t)size)) return 1;
  memset(to, 0, size);
  return 0;
}

static void* keep(Remote* remote, void* copy) {
  remote->copies = need(sunTimerGrow(remote->copies, remote->copy_count, sizeof copy));
  remote->copies[remote->copy_count++] = need(copy);
  return copy;
}

void* copyRemote(Remote* remote, const void* address, size_t count, size_t size) {
  if (!expectRemote(remote, count <= (max_bytes - remote->bytes) / size)) return NULL;
  remote->bytes += count * size;
  void* copy = keep(remote, malloc(count * size + 1));
  return readRemote(remote, address, copy, count * size) ? copy : NULL;
}

const char* copyRemoteText(Remote* remote, const char* address) {
  char text[MAX_TEXT + PAGE_BYTES];
  for (size_t length = 0; expectRemote(remote, address && length < MAX_TEXT);) {
    const size_t size = PAGE_BYTES - ((uintptr_t)address + length) % PAGE_BYTES;
    if (!readRemote(remote, address + length, text + length, size)) break;
    if (memchr(text + length, '\0', size)) return keep(remote, strdup(text));
    length += size;
  }
  return NULL;
}

void freeRemote(Remote* remote) {
  for (int i = 0; i < remote->copy_count; i++) free(remote->copies[i]);
  free(remote->copies);
}
