/* Whether other processes write files by the names that this one has from its environment.
 *
 * A program hands SUNTIMER_OUTPUT on to those that it starts. The first timed process keeps the
 * names as they are, and the others add their ids. The caller holds the copies' lock. */
#ifndef SUNTIMER_SHARING_H
#define SUNTIMER_SHARING_H

/* At the start of a copy: takes note of the files that earlier runs have left. */
void sunTimerSharingStart(void);

/* Once the process is known to time something: learns whether an ancestor has the names, and shows
 * its descendants that they are taken. */
void sunTimerSharingClaim(void);

/* The program writes a file itself, which may have one of the names. */
void sunTimerSharingKeepNames(void);

/* Before a file is written. From the first call on, the process's `needs_id` is final. */
void sunTimerSharingSettle(void);

#endif
