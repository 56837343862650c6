/* Spells a winner as calls of the choice library, or of SUNDIALS where it is only a setting. */
#include "source_lines.h"

#include <stdio.h>
#include <string.h>

#include "choice/spec.h"

typedef struct {
  const char *attach_suffix, *offer_suffix; /* of the choice library's functions */
  const char *mem, *function, *set_order;
} Words;

static const Words families[] = {
    [SUNTIMER_CVODE] = {"CVode", "", "cvode_mem", "rhs", "SetMaxOrd"},
    [SUNTIMER_IDA] = {"IDA", "IDA", "ida_mem", "residual", "SetMaxOrd"},
    [SUNTIMER_ARKODE] = {"ARKode", "", "arkode_mem", "implicit_rhs", "SetOrder"}};

static void putSettings(const Words* words, const sunTimerSpec* spec, const Problem* problem) {
  const char* prefix = problem->names.prefix;
  puts("or in its source:");
  if (spec->jacobian == CHOICE_JACOBIAN_DQ) {
    printf("  /* Leave out %s%s, or mend what 'suntimer run --check-jacobian' shows. */\n", prefix,
           problem->is_krylov ? "SetJacTimes" : "SetJacFn");
  }
  if (spec->maxord != CHOICE_UNSET)
    printf("  %s%s(%s, %d);\n", prefix, words->set_order, words->mem, spec->maxord);
}

/* The matrix of the program's own direct solver, or NULL. */
static const char* matrixOf(const Problem* problem) {
  if (strstr(problem->linear_solver, "dense")) return "SUNMATRIX_DENSE";
  if (strstr(problem->linear_solver, "band")) return "SUNMATRIX_BAND";
  return strcmp(problem->linear_solver, "klu") == 0 ? "SUNMATRIX_SPARSE" : NULL;
}

/* The winner was measured with all that the program had set up. */
static void putOffers(const Words* words, const sunTimerSpec* spec, const Problem* problem) {
  const char* suffix = words->offer_suffix;
  printf("  SUNTimerChoice_SetFunction%s(choice, %s);\n", suffix, words->function);
  if (strstr(problem->linear_solver, "band"))
    puts("  SUNTimerChoice_SetBandwidths(choice, upper, lower);");
  if (spec->preconditioner->kind == CHOICE_PRE_USER)
    printf("  SUNTimerChoice_SetPreconditioner%s(choice, setup, solve);\n", suffix);
  if (!problem->has_jacobian || spec->jacobian == CHOICE_JACOBIAN_DQ) return;
  if (strcmp(problem->linear_solver, "klu") == 0)
    puts("  SUNTimerChoice_SetSparsity(choice, nonzeros, CSC_MAT); /* or CSR_MAT */");
  if (matrixOf(problem))
    printf("  SUNTimerChoice_SetJacobian%s(choice, %s, jacobian);\n", suffix, matrixOf(problem));
  if (problem->is_krylov)
    printf("  SUNTimerChoice_SetJacTimes%s(choice, times_setup, times);\n", suffix);
}

static void putChoice(const Words* words, const sunTimerSpec* spec, const Problem* problem,
                      const char* winner) {
  puts("or in its source, linked with suntimer::choice, in place of the linear solver's set-up:\n"
       "  #include <suntimer/choice.h>\n"
       "  SUNTimerChoice choice = SUNTimerChoice_Create(y);");
  putOffers(words, spec, problem);
  printf("  if (SUNTimerChoice_Attach%s(choice, %s, \"%s\")) return 1;\n", words->attach_suffix,
         words->mem, winner);
  puts("  SUNTimerChoice_Free(&choice); /* after the last solve */");
}

void putSourceLines(const Problem* problem, const char* winner) {
  char why[CHOICE_MESSAGE_SIZE];
  sunTimerSpec spec;
  if (!*problem->package || sunTimerSpecParse(winner, &spec, why) != 0) return;
  const Words* words = &families[problem->names.family];
  if (spec.method->kind == CHOICE_OWN) {
    putSettings(words, &spec, problem);
  } else {
    putChoice(words, &spec, problem, winner);
  }
}
