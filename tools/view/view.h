/* A private view of the user's files: each run starts from the same ones, and changes none. Nothing
 * has to be put back afterwards, so that holds however the command ends. */
#ifndef SUNTIMER_VIEW_H
#define SUNTIMER_VIEW_H

#include "launch/types.h"
#include "paths.h"

typedef struct View View;

/* `private` has the folders beside the working one, `argv` is a typical command, and `output` the
 * experiment's folder. `shared_folder` may be NULL. Returns NULL after a complaint, which names
 * --in-place where no view can be had. */
View* openView(const Paths* private, char* const* argv, const char* shared_folder,
               const char* output);

/* Takes NULL too. */
void closeView(View* view);

/* The folder below which runs in the view can leave their results. */
const char* runFoldersOf(const View* view);

/* Puts the view back to its start, and changes the launch so that it runs there. Returns the exit
 * status. If that is EXIT_OK, the launch is valid until leaveView, which must follow. */
int prepareView(View* view, Launch* launch);

/* Returns NULL, or a newly allocated account of a write that the view has stopped, with its path
 * and what to do. Looking for that slows a run a little, so it ends once one has exited with 0. */
char* leaveView(View* view, const Outcome* outcome);

#endif
