/* Spells a winner in the language that the program's user writes. */
#include "source_lines.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "c_lines.h"
#include "command.h"
#include "experiment/names.h"

/* A part of a name, or its start up to the value; and that as lines of Python, with the value in
 * place of each VALUE. */
static const char* const cantera_terms[][2] = {
    {"dense", "  net.linear_solver_type = \"DENSE\"\n"},
    {"spgmr+none", "  net.linear_solver_type = \"GMRES\"\n"},
    {"tolerance=", "  net.rtol *= VALUE\n  net.atol *= VALUE\n"},
    {"sensitivity_tolerance=",
     "  net.rtol_sensitivity *= VALUE\n  net.atol_sensitivity *= VALUE\n"},
    {"max_num_steps=", "  net.max_steps = VALUE\n"},
    {"max_step=", "  net.max_time_step = VALUE\n"},
    {"suppress_alg=1", "  net.include_algebraic_in_error_test = False\n"}};

static void appendWithValue(char** text, const char* lines, const char* value) {
  for (const char* mark; (mark = strstr(lines, "VALUE")); lines = mark + strlen("VALUE"))
    append(text, "%.*s%s", (int)(mark - lines), lines, value);
  append(text, "%s", lines);
}

/* False if Cantera has no such setting. */
static int appendCanteraTerm(char** text, const char* part) {
  for (size_t i = 0; i < sizeof cantera_terms / sizeof *cantera_terms; i++) {
    const char* term = cantera_terms[i][0];
    const size_t length = strlen(term);
    if (strncmp(part, term, length) != 0 || (part[length] && term[length - 1] != '=')) continue;
    appendWithValue(text, cantera_terms[i][1], part + length);
    return 1;
  }
  return 0;
}

/* Only all parts together were judged, so some of them would not do. */
static void putCanteraTerms(const Problem* problem, const char* winner) {
  char* text = NULL;
  int has_all = 1;
  for (int i = 0; i < partCount(winner); i++) {
    char* part = partOf(winner, i);
    has_all &= appendCanteraTerm(&text, part);
    if (problem->has_sensitivities && strncmp(part, "tolerance=", strlen("tolerance=")) == 0) {
      char* theirs = formatted("sensitivity_%s", part);
      appendCanteraTerm(&text, theirs);
      free(theirs);
    }
    free(part);
  }
  if (text && has_all) printf("or in Cantera's own terms, for a ReactorNet called net:\n%s", text);
  free(text);
}

void putSourceLines(const Problem* problem, const char* winner, const Behaviour* run) {
  if (!*problem->package) return;
  if (problem->is_in_python) {
    printf("or in the script or notebook, before it makes its integrator:\n"
           "  import suntimer\n"
           "  suntimer.use(\"%s\")\n",
           winner);
  }
  if (problem->is_in_cantera && problem->is_in_python) putCanteraTerms(problem, winner);
  if (!problem->is_in_cantera && !problem->is_interpreted) putLinesOfC(problem, winner, run);
}
