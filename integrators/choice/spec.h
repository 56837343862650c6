/* The text of a choice: SOLVER[+PRECONDITIONER][:OPTION=VALUE]... Needs no SUNDIALS. */
#ifndef SUNTIMER_CHOICE_SPEC_H
#define SUNTIMER_CHOICE_SPEC_H

#include "names.h"

enum {
  CHOICE_MAX_TEXT = 256, /* bytes */
  CHOICE_NAME_SIZE = 512,
  CHOICE_MESSAGE_SIZE = 256,
  CHOICE_UNSET = -1
};

enum { CHOICE_JACOBIAN_USER, CHOICE_JACOBIAN_DQ };
enum { CHOICE_AMD = 0, CHOICE_COLAMD = 1, CHOICE_NATURAL = 2 }; /* with KLU's values */
enum { CHOICE_LIBRARY_SUNDIALS, CHOICE_LIBRARY_LAPACK };

/* A choice as it was written. Each number may be CHOICE_UNSET, and the path empty. */
typedef struct {
  const sunTimerMethod* method;
  const sunTimerPreconditioner* preconditioner;
  int maxl, side, mu, ml, jacobian, ordering, library, maxord;
  double drop, fill;
  char pattern[CHOICE_MAX_TEXT + 1];
} sunTimerSpec;

/* A solver and preconditioner with no options. */
sunTimerSpec sunTimerSpecPlain(const sunTimerMethod* method,
                               const sunTimerPreconditioner* preconditioner);

/* Steps through all choices without options, from a zeroed `spec`. Returns 0 after the last. */
int sunTimerSpecNext(sunTimerSpec* spec);

/* Reads `text`, in any letter case and with any space around its words. Returns 0, or -1 with one
 * printable line in `why`, which lists the valid words where one was unknown. */
int sunTimerSpecParse(const char* text, sunTimerSpec* spec, char why[CHOICE_MESSAGE_SIZE]);

/* The standard spelling, which reads back as the same choice. */
void sunTimerSpecName(const sunTimerSpec* spec, char name[CHOICE_NAME_SIZE]);

#endif
