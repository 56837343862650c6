/* Copies trees of files. */
#ifndef SUNTIMER_VIEW_TREE_H
#define SUNTIMER_VIEW_TREE_H

#include "paths.h"

typedef struct {
  const char* root;      /* the copy of /a/b is ROOT/a/b */
  const Paths* folders;  /* all that are copied; a link into one of them leads to its copy */
  const Paths* left_out; /* these are not copied */
  double bytes_left, files_left;
  char* failure; /* newly allocated, or NULL */
} Copying;

/* Makes the copy of a file or folder equal to it again, and touches only what differs. What cannot
 * be read, or is no file, folder or link, is left out. Does nothing after a failure. */
void refreshCopy(Copying* copying, const char* path);

/* Takes all that a folder's copy leads through: there it links to each entry that it lacks, so that
 * paths with .. still lead to the real files. Those folders are left read-only. */
void linkSurroundings(const char* root, const char* folder);

#endif
