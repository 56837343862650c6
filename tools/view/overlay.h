/* The private view as overlays in a mount namespace, where all paths stay as they are. */
#ifndef SUNTIMER_VIEW_OVERLAY_H
#define SUNTIMER_VIEW_OVERLAY_H

#include "layout.h"

/* Whether a private folder holds files of another owner or group that the user may write. A user
 * namespace maps only the user's own ids, so an overlay cannot change such files. */
int hasForeignFiles(const Layout* layout);

/* Throws away what the last run has changed. */
void resetOverlay(const Layout* layout);

/* The folders that a run may write to. */
Paths writableInOverlay(const Layout* layout);

/* For a new process with one thread. Returns 0 or an errno. */
int enterOverlay(const Layout* layout);

#endif
