/* The releases of SUNDIALS that these tables describe. A release is 100 * major + minor. */
#ifndef SUNTIMER_SUNDIALS_RELEASES_H
#define SUNTIMER_SUNDIALS_RELEASES_H

enum { SUNTIMER_OLDEST_RELEASE = 600, SUNTIMER_NEWEST_RELEASE = 709 };

/* The release of a version such as "7.1.1", or 0 for any other text. */
int sunTimerReleaseOf(const char* version);

#endif
