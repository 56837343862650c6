/* suntimer's own version. The build reads it from here. */
#ifndef SUNTIMER_VERSION_H
#define SUNTIMER_VERSION_H

#define SUNTIMER_VERSION "1.1.0"

#endif
