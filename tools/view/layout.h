/* Which folders a private view treats in which way. All else is read-only. */
#ifndef SUNTIMER_VIEW_LAYOUT_H
#define SUNTIMER_VIEW_LAYOUT_H

#include "paths.h"

typedef struct {
  char* current;     /* the working folder */
  Paths private;     /* that and those of --private: a run's changes are thrown away */
  Paths temporary;   /* writable, and private too where that can be had */
  Paths shared;      /* caches, devices and shared memory: changes stay */
  Paths named;       /* what the words of the commands name */
  char* run_folders; /* where the runs leave their results; writable */
  char* scratch;     /* holds the changes, or the copy */
  char* output;      /* the experiment's folder, which no copy includes */
} Layout;

/* Fills the lists of temporary and shared folders from the environment. */
void addCommonFolders(Layout* layout);

/* Adds the files that a command's words name, also after an equals sign or inside a script. */
void addNamedFiles(Layout* layout, char* const* argv);

#endif
