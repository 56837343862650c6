#include "build.h"

#include <stdio.h>
#include <string.h>

#include "sundials/releases.h"

typedef int (*GetVersion)(int* major, int* minor, int* patch, char* label, int size);
typedef void (*CopyMatrix)(void** from, void** to, uint64_t rows, uint64_t columns);

/* No function tells the size of a real or of an index. One that copies a matrix shows both. Returns
 * how many bytes it writes for one row. */
static int bytesCopied(CopyMatrix copy, uint64_t columns) {
  enum { FILLER = 0x55 };
  union {
    long double aligned;
    unsigned char bytes[32];
  } from, to;
  void *from_column = &from, *to_column = &to;
  int count = 0;
  memset(&from, 0, sizeof from);
  memset(&to, FILLER, sizeof to);
  copy(&from_column, &to_column, 1, columns);
  for (size_t i = 0; i < sizeof to; i++) count += to.bytes[i] != FILLER;
  return count;
}

sunTimerBuild sunTimerBuildOf(sunTimerFinder find, const void* library) {
  /* This number of columns is 1 as a 32-bit index, and negative as a 64-bit one. */
  static const uint64_t ambiguous_count = UINT64_C(1) << 63 | 1;
  const GetVersion get_version = (GetVersion)find(library, "SUNDIALSGetVersionNumber");
  const CopyMatrix copy = (CopyMatrix)find(library, "SUNDlsMat_denseCopy");
  sunTimerBuild build = {.release = 0};
  int major = 0, minor = 0, patch = 0;
  char label[64];
  if (!get_version || get_version(&major, &minor, &patch, label, sizeof label) != 0) return build;
  snprintf(build.version, sizeof build.version, "%d.%d.%d", major, minor, patch);
  build.release = 100 * major + minor;
  if (build.release < SUNTIMER_OLDEST_RELEASE || !copy) return build;
  build.real_bytes = bytesCopied(copy, 1);
  build.index_bytes = bytesCopied(copy, ambiguous_count) ? 4 : 8;
  return build;
}
