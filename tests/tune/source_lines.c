/* Prints what tune would for a run and a winner: source_lines RUN WINNER. */
#include "tune/source_lines.h"

#include "command.h"

int main(int argc, char** argv) {
  sunTimerProfile* profile = argc == 3 ? readRun(argv[1]) : NULL;
  if (!profile) return 2;
  const Problem problem = describeProblem(profile);
  putSourceLines(&problem, argv[2]);
  sunTimerProfileFree(profile);
  return 0;
}
