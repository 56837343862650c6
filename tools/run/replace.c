/* Puts the instrumented libraries, and the guard before them, on the loader's path. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "check.h"
#include "command.h"
#include "guard/guard.h"
#include "loader.h"
#include "notes.h"
#include "run.h"

/* Puts the guard's folder first on the loader's path, if there is one. */
static int postGuard(void) {
  char *folder = ownFile(GUARD_FOLDER), *command = realpath("/proc/self/exe", NULL);
  int posted = folder && command && !strpbrk(folder, ":;");
  if (posted) {
    prependSearch(folder);
    setenv(GUARD_COMMAND, command, 1);
  }
  free(folder);
  free(command);
  return posted;
}

/* Takes it off again, so that the loader tells which of SUNDIALS' own libraries it would load. */
static void withdrawGuard(void) {
  char* folder = ownFile(GUARD_FOLDER);
  char* search = folder ? searchWithout(folder) : NULL;
  if (search) setenv("LD_LIBRARY_PATH", search, 1);
  free(folder);
  free(search);
}

/* Any word of the command may be the program, as after mpirun or env. */
int replaceLibraries(const Build* ours, char* const* command) {
  if (openNotes()) return EXIT_USAGE;
  withdrawGuard(); /* of a run that this one is part of */
  prependSearch(ours->folder);
  int seen = 0;
  for (char* const* word = command; *word; word++) {
    char* program = findProgram(*word);
    Verdict verdict = program ? checkLoad(ours, program, NULL) : NO_SUNDIALS;
    free(program);
    if (verdict == REFUSED) return EXIT_USAGE;
    seen |= verdict == ACCEPTED;
  }
  if (!postGuard() && !seen) {
    complain(
        "no sundials_config.h to compare: which SUNDIALS %s loads cannot be seen here. Results "
        "are right only if it matches %s",
        command[0], ours->header);
  }
  return EXIT_OK;
}

int useInstrumentedLibraries(char* const* command) {
  Build ours;
  int needless = readOwnBuild(&ours) != NULL;
  for (char* const* word = command; *word && !needless; word++) {
    char* program = findProgram(*word);
    needless = program && loadsInstrumented(program);
    free(program);
  }
  return needless ? EXIT_OK : replaceLibraries(&ours, command);
}

/* Where no binary asks for SUNDIALS, dlopen has, for the first of ours. */
int answerGuard(const char* program, char* const* binaries) {
  Build ours;
  int usable = !readOwnBuild(&ours), refused = 0, asked = 0;
  char* front = ownFile(GUARD_FOLDER "/libsuntimer_front.so");
  withdrawGuard();
  for (char* const* binary = binaries; usable && *binary && !refused; binary++) {
    char* real = realpath(*binary, NULL);
    if (real && !isOfBuild(real, &ours) && !(front && !strcmp(real, front))) {
      asked = 1;
      refused = checkLoad(&ours, *binary, NULL) == REFUSED;
    }
    free(real);
  }
  if (usable && !asked && *binaries) {
    refused = checkLoad(&ours, program, lastName(*binaries)) == REFUSED;
  }
  free(front);
  putchar(refused ? GUARD_REFUSE : GUARD_ACCEPT);
  return EXIT_OK;
}
