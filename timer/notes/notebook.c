/* This process's notebook. */
#include "notebook.h"

sunTimerNotebook sunTimerNotes;
