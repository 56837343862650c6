/* Asks the dynamic loader which libraries a binary would load. No code of the binary runs. */
#ifndef SUNTIMER_LIBRARIES_H
#define SUNTIMER_LIBRARIES_H

#include "texts.h"

/* The real paths of those that it finds. There are none for a file that is no program or shared
 * library. */
Texts librariesOf(const char* binary);

#endif
