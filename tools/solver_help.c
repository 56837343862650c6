#include "solver_help.h"

#include <stdio.h>

#include "choice/name/spec.h"
#include "choice/name/words.h"

static void putNames(const char* title, const void* table, size_t stride) {
  char names[CHOICE_MESSAGE_SIZE] = "";
  sunTimerWordsAppendList(names, sizeof names, table, stride);
  printf("%s %s.\n", title, names);
}

static void putOption(const sunTimerOption* option) {
  char values[CHOICE_MESSAGE_SIZE] = "", names[CHOICE_MESSAGE_SIZE] = "";
  sunTimerOptionSayValues(option, values, sizeof values);
  sunTimerOptionSayNames(option, names, sizeof names);
  printf("  %-23s%s\n  %-23s%s%s%s\n", option->key, option->help, "", values,
         *names ? "; for " : "", names);
}

void putSolverHelp(void) {
  puts("A name for --solver is SOLVER[+PRECONDITIONER][:OPTION=VALUE]...\n");
  putNames("SOLVER is", sunTimerMethods, sizeof *sunTimerMethods);
  putNames("A Krylov solver's PRECONDITIONER is", sunTimerPreconditioners,
           sizeof *sunTimerPreconditioners);
  puts("\nOptions:");
  for (const sunTimerOption* option = sunTimerOptions; option->key; option++) putOption(option);
  puts("\nExample:\n  suntimer run --solver spgmr+ilut:drop=1e-5 -- ./model");
}
