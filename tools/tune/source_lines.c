/* Spells a winner as calls of the choice library, or of SUNDIALS where it is only a setting. */
#include "source_lines.h"

#include <stdio.h>
#include <string.h>

#include "choice/spec.h"

typedef struct {
  const char* package; /* the start of its name */
  const char *prefix, *mem;
  const char* offer_suffix; /* of the choice library's functions that take callbacks */
  const char *function, *set_order;
} Words;

static const Words packages[] = {{.package = "CVODE",
                                  .prefix = "CVode",
                                  .mem = "cvode_mem",
                                  .offer_suffix = "",
                                  .function = "rhs",
                                  .set_order = "SetMaxOrd"},
                                 {.package = "IDA",
                                  .prefix = "IDA",
                                  .mem = "ida_mem",
                                  .offer_suffix = "IDA",
                                  .function = "residual",
                                  .set_order = "SetMaxOrd"},
                                 {.package = "ARKODE",
                                  .prefix = "ARKode",
                                  .mem = "arkode_mem",
                                  .offer_suffix = "",
                                  .function = "implicit_rhs",
                                  .set_order = "SetOrder"}};

static void putSettings(const Words* words, const sunTimerSpec* spec, int is_krylov) {
  puts("or in its source:");
  if (spec->jacobian == CHOICE_JACOBIAN_DQ) {
    printf("  /* Leave out %s%s, or mend what 'suntimer run --check-jacobian' shows. */\n",
           words->prefix, is_krylov ? "SetJacTimes" : "SetJacFn");
  }
  if (spec->maxord != CHOICE_UNSET)
    printf("  %s%s(%s, %d);\n", words->prefix, words->set_order, words->mem, spec->maxord);
}

static void putChoice(const Words* words, const sunTimerSpec* spec, const char* winner) {
  puts("or in its source, linked with suntimer::choice, in place of the linear solver's set-up:\n"
       "  #include <suntimer/choice.h>\n"
       "  SUNTimerChoice choice = SUNTimerChoice_Create(y);");
  printf("  SUNTimerChoice_SetFunction%s(choice, %s);\n", words->offer_suffix, words->function);
  if (spec->preconditioner->kind == CHOICE_PRE_USER)
    printf("  SUNTimerChoice_SetPreconditioner%s(choice, setup, solve);\n", words->offer_suffix);
  printf("  if (SUNTimerChoice_Attach%s(choice, %s, \"%s\")) return 1;\n", words->prefix,
         words->mem, winner);
  puts("  SUNTimerChoice_Free(&choice); /* after the last solve */");
}

void putSourceLines(const Problem* problem, const char* winner) {
  char why[CHOICE_MESSAGE_SIZE];
  sunTimerSpec spec;
  if (sunTimerSpecParse(winner, &spec, why) != 0) return;
  for (size_t i = 0; i < sizeof packages / sizeof *packages; i++) {
    const Words* words = &packages[i];
    if (strncmp(problem->package, words->package, strlen(words->package)) != 0) continue;
    if (spec.method->kind == CHOICE_OWN) {
      putSettings(words, &spec, problem->is_krylov);
    } else {
      putChoice(words, &spec, winner);
    }
  }
}
