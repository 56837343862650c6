/* Decides whether the patched libraries can stand in for those of a program. */
#ifndef SUNTIMER_JUDGE_H
#define SUNTIMER_JUDGE_H

/* Answers the question that audit/protocol.h describes. The cause of a refusal goes into the run's
 * notes. Returns the exit status. */
int answerAudit(const char* library, const char* descriptor);

#endif
