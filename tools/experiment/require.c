/* Reads a requirement, and holds a run against it. */
#include "require.h"

#include <string.h>

#include "command.h"

int readRequirement(const char* text, Requirement* requirement) {
  static const struct {
    const char* sign;
    int below, equal, above;
  } relations[] = {{"<=", 1, 1, 0}, {">=", 0, 1, 1}, {"==", 0, 1, 0}, {"!=", 1, 0, 1},
                   {"<", 1, 0, 0},  {">", 0, 0, 1},  {"=", 0, 1, 0}};
  const char* name = text + strspn(text, " \t");
  const char* sign = name + strcspn(name, "<>=!");
  int length = (int)(sign - name);
  while (length > 0 && strchr(" \t", name[length - 1])) length--;
  for (size_t i = 0; length > 0 && i < sizeof relations / sizeof *relations; i++) {
    size_t size = strlen(relations[i].sign);
    double bound = 0;
    if (strncmp(sign, relations[i].sign, size) != 0 || !parseNumber(sign + size, "", &bound))
      continue;
    *requirement = (Requirement){text,
                                 formatted("%.*s", length, name),
                                 relations[i].below,
                                 relations[i].equal,
                                 relations[i].above,
                                 bound};
    return EXIT_OK;
  }
  return complain("--require takes a bound such as 'error<=1e-4', in quotes, not '%s'", text);
}

/* The user's value with this name, or else the solvers' counter. */
static int findValue(const sunTimerProfile* profile, const char* name, double* value) {
  int found = 0;
  *value = sunTimerFactValue(&profile->values, name);
  if (sunTimerFactFind(&profile->values, name)) return 1;
  for (int i = 0; i < profile->solver_count; i++) {
    found |= sunTimerFactFind(&profile->solvers[i].counters, name) != NULL;
    *value += sunTimerFactValue(&profile->solvers[i].counters, name);
  }
  return found;
}

char* missedRequirement(const Requirement* requirement, const Outcome* outcome) {
  int found = 0;
  for (int i = 0; i < outcome->part_count; i++) {
    double value = 0, bound = requirement->bound;
    if (!findValue(outcome->parts[i], requirement->name, &value)) continue;
    found = 1;
    if ((requirement->below && value < bound) || (requirement->equal && value == bound) ||
        (requirement->above && value > bound))
      continue;
    return formatted("missed %s: %s is %.6g", requirement->text, requirement->name, value);
  }
  if (found) return NULL;
  return formatted("missed %s: %s", requirement->text,
                   outcome->part_count ? "the run has no value or counter of that name"
                                       : "the program wrote no run file");
}
