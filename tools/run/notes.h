/* What the checks of one run have said, in whichever of its processes. */
#ifndef SUNTIMER_NOTES_H
#define SUNTIMER_NOTES_H

#define REFUSAL "refused: " /* how the message of a refusal starts */

/* Makes the file of notes for this process and its descendants. Returns an exit status. */
int openNotes(void);

/* Removes it, as the exit does. */
void closeNotes(void);

/* Complains with a message, unless a process has done so, and frees it. */
void sayOnce(char* message);

int anyRefusal(void);

#endif
