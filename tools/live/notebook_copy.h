/* Copies another process's notebook, with the pointers that a snapshot follows. */
#ifndef SUNTIMER_LIVE_NOTEBOOK_COPY_H
#define SUNTIMER_LIVE_NOTEBOOK_COPY_H

#include "addresses.h"
#include "notes/notebook.h"
#include "remote.h"

/* The copy has no components' names, of which there may be millions: `component_names` gets their
 * dictionary as it is in the process. `logs` has the copies of all threads' logs. */
void copyNotebook(Remote* remote, const sunTimerNotebook* address, Addresses* logs,
                  sunTimerNotebook* notebook, sunTimerDictionary* component_names);

/* Whether the notebook can name this timer. */
int isNamedId(const sunTimerNotebook* notebook, int id);

/* Gives the components in a profile their names from that dictionary. */
void nameComponents(Remote* remote, const sunTimerDictionary* names, sunTimerProfile* profile);

#endif
