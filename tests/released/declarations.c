/* Compiles only while today's headers agree with the first release's on each function and constant.
 */
#include <sundials/sundials_timer_group.h>

#define sunTimerMove sunTimerReleasedMove /* C99 allows no second typedef of a name */
#include "first_release.h"
