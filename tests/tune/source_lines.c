/* Prints what tune would for the program's own run and a winner, whose run may be given too:
 * source_lines OWN_RUN WINNER [ITS_RUN]. */
#include "tune/source_lines.h"

#include "command.h"

int main(int argc, char** argv) {
  sunTimerProfile* own = argc >= 3 ? readRun(argv[1]) : NULL;
  sunTimerProfile* other = own ? readRun(argv[argc > 3 ? 3 : 1]) : NULL;
  if (other) {
    Problem problem = describeProblem(own);
    const Behaviour run = describeRun(&problem, other);
    putSourceLines(&problem, argv[2], &run);
  }
  const int status = other ? 0 : 2;
  sunTimerProfileFree(own);
  sunTimerProfileFree(other);
  return status;
}
