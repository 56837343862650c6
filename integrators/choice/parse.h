/* The text of a choice: SOLVER[+PRECONDITIONER][:OPTION=VALUE]... Needs no SUNDIALS. */
#ifndef SUNTIMER_CHOICE_PARSE_H
#define SUNTIMER_CHOICE_PARSE_H

enum {
  CHOICE_MAX_TEXT = 256, /* bytes */
  CHOICE_NAME_SIZE = 96,
  CHOICE_MESSAGE_SIZE = 256,
  CHOICE_UNSET = -1
};

/* The direct solvers come first. */
enum {
  CHOICE_DENSE,
  CHOICE_BAND,
  CHOICE_KLU,
  CHOICE_SPGMR,
  CHOICE_SPFGMR,
  CHOICE_SPBCGS,
  CHOICE_SPTFQMR,
  CHOICE_PCG,
  CHOICE_SOLVER_COUNT
};
enum { CHOICE_PRE_NONE, CHOICE_PRE_BAND, CHOICE_PRE_USER, CHOICE_PRE_COUNT };
enum { CHOICE_LEFT, CHOICE_RIGHT, CHOICE_BOTH };
enum { CHOICE_JACOBIAN_USER, CHOICE_JACOBIAN_DQ };

typedef struct {
  int solver, preconditioner;
  int maxl, side, mu, ml, jacobian; /* the options, each of which may be CHOICE_UNSET */
} sunTimerSpec;

/* A solver and preconditioner with no options. */
sunTimerSpec sunTimerSpecPlain(int solver, int preconditioner);

/* Reads `text`, in any letter case and with any space around its words. Returns 0, or -1 with one
 * printable line in `why`. */
int sunTimerSpecParse(const char* text, sunTimerSpec* spec, char why[CHOICE_MESSAGE_SIZE]);

/* The standard spelling, which reads back as the same choice. */
void sunTimerSpecName(const sunTimerSpec* spec, char name[CHOICE_NAME_SIZE]);

#endif
