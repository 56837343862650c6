#include "settings.h"

#include <string.h>

const sunTimerSetting sunTimerSolverSettings[SUNTIMER_SETTING_COUNT] = {
#define ROW(key, type, low, high, when, cvode, ida, arkode, kinsol, help)                          \
  {#key, SUNTIMER_TAKES_##type, SUNTIMER_SET_##when, {#cvode, #ida, #arkode, #kinsol}},
    SUNTIMER_SETTINGS(ROW)
#undef ROW
};

const char* sunTimerSetterOf(const sunTimerSetting* setting, sunTimerFamily family) {
  return strcmp(setting->setters[family], "none") == 0 ? NULL : setting->setters[family];
}
