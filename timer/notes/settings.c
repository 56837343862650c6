/* What the environment asks of a run. */
#include "settings.h"

sunTimerEnvironment sunTimerSettings;
