/* What a program says about its run. */
#include "../notes/notes.h"
#include "../status.h"

int SUNTimer_SetLabel(const char* key, const char* text) { return sunTimerNoteLabel(key, text); }
int SUNTimer_SetValue(const char* key, double value) { return sunTimerNoteValue(key, value); }

int SUNTimer_SetComponentName(long long index, const char* name) {
  if (index < 0 || !name || !*name) return SUNTIMER_ERR_ARGUMENT;
  return sunTimerNoteComponentName(index, name);
}

int SUNTimer_AddTopology(const char* name, int ndims, const int* sizes, const int* periodic,
                         const int* coords) {
  if (!name || !*name || ndims < 1 || !sizes || !coords) return SUNTIMER_ERR_ARGUMENT;
  for (int i = 0; i < ndims; i++) {
    if (coords[i] < 0 || coords[i] >= sizes[i]) return SUNTIMER_ERR_ARGUMENT;
  }
  return sunTimerNoteTopology(name, ndims, sizes, periodic, coords);
}
