/* Keeps auditing from taking thread-local storage that the program needs. */
#ifndef SUNTIMER_AUDIT_RESTART_H
#define SUNTIMER_AUDIT_RESTART_H

/* Call it for each library that is loaded at the start. Where their thread-local data outgrow the
 * room, it starts the program again with more, and does not return. */
void makeRoomFor(const char* library);

#endif
