/* Splits the lists, and makes a name, a folder and a command for each combination. */
#include "grid.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "choice/name/spec.h"
#include "command.h"
#include "experiment/experiment.h"
#include "texts.h"

enum { MAX_FOLDER_NAME = 200 };

/* The next value of a list, without the spaces around it. Moves *list past it, to NULL at the end.
 */
static char* nextValue(const char** list) {
  const char* c = *list;
  char* value = need(calloc(strlen(c) + 1, 1));
  size_t length = 0;
  while (isspace((unsigned char)*c)) c++;
  for (; *c && *c != ','; c++) {
    if (c[0] == '\\' && c[1] == ',') c++;
    value[length++] = *c;
  }
  while (length > 0 && isspace((unsigned char)value[length - 1])) value[--length] = 0;
  *list = *c ? c + 1 : NULL;
  return value;
}

static const double least_factor = 1e-12, largest_factor = 1e12;

/* Gives the spelling in which two values that mean the same are equal. Returns the exit status. */
static int standardize(AxisKind kind, const char* value, char** standard) {
  if (kind == AXIS_SOLVER) {
    char why[CHOICE_MESSAGE_SIZE], name[CHOICE_NAME_SIZE];
    sunTimerSpec spec;
    if (!*value) return complain("the list of --solver has an empty entry");
    const int known = sunTimerSpecParse(value, &spec, why) == 0;
    if (known) sunTimerSpecName(&spec, name);
    *standard = formatted("%s", known ? name : value);
  } else if (kind == AXIS_TOLERANCE) {
    double factor = 0;
    if (!parseNumber(value, "", &factor) || factor < least_factor || factor > largest_factor)
      return complain("--tolerances takes factors from %g to %g, as in 1,0.1,0.01, not '%s'",
                      least_factor, largest_factor, value);
    *standard = formatted("%g", factor);
  } else {
    *standard = formatted("%s", value);
  }
  return EXIT_OK;
}

static int addValues(Axis* axis, const char* list) {
  Texts standards = {0};
  int status = EXIT_OK;
  while (!status && list && axis->values.count <= MAX_CANDIDATES) {
    char *value = nextValue(&list), *standard = NULL;
    addText(&axis->values, value);
    status = standardize(axis->kind, value, &standard);
    if (!standard) break;
    if (hasText(&standards, standard))
      status = complain("the list for %s has '%s' twice", axis->name, standard);
    addText(&standards, standard);
  }
  freeList(standards.items);
  return status;
}

int addAxis(Grid* grid, AxisKind kind, const char* name, const char* list) {
  if (!*name || strpbrk(name, "{},=") || *name == '-')
    return complain("-L takes a name and then a list, as in -L size 10,20; '%s' is no name", name);
  for (int i = 0; i < grid->count; i++) {
    if (strcmp(grid->axes[i].name, name) == 0)
      return complain("there are two lists for %s; join them with a comma", name);
  }
  grid->axes = need(sunTimerGrow(grid->axes, grid->count, sizeof(Axis)));
  Axis* axis = &grid->axes[grid->count++];
  if (axis > grid->axes && axis[-1].kind == AXIS_TOLERANCE) { /* which stays the last */
    *axis = axis[-1];
    axis--;
  }
  *axis = (Axis){.kind = kind, .name = name};
  return addValues(axis, list);
}

/* Whether the text starts with the axis's {NAME}. */
static int startsWithPlaceholder(const char* text, const Axis* axis) {
  size_t length = strlen(axis->name);
  return text[0] == '{' && strncmp(text + 1, axis->name, length) == 0 && text[length + 1] == '}';
}

static int isUsed(const Axis* axis, char* const* command) {
  for (; *command; command++) {
    for (const char* c = *command; *c; c++) {
      if (startsWithPlaceholder(c, axis)) return 1;
    }
  }
  return 0;
}

/* In one pass, so that braces in a value stay as they are. */
static char* substitute(const char* word, const Grid* grid, const char* const* values) {
  char* result = formatted("%s", "");
  while (*word) {
    int i = 0;
    while (i < grid->count && !startsWithPlaceholder(word, &grid->axes[i])) i++;
    size_t length = i < grid->count ? strlen(grid->axes[i].name) + 2 : 1 + strcspn(word + 1, "{");
    if (i < grid->count) {
      append(&result, "%s", values[i]);
    } else {
      append(&result, "%.*s", (int)length, word);
    }
    word += length;
  }
  return result;
}

/* "band,size=10", made fit to be a folder's name, and unique also where letter case is ignored. */
static char* nameOf(const Grid* grid, const char* const* values, const Experiment* experiment) {
  char* name = formatted("%s", "");
  for (int i = 0; i < grid->count; i++) {
    const Axis* axis = &grid->axes[i];
    append(&name, "%s", i ? "," : "");
    if (axis->kind == AXIS_TEXT || axis->kind == AXIS_TOLERANCE) append(&name, "%s=", axis->name);
    append(&name, "%s", values[i]);
  }
  size_t length = strnlen(name, MAX_FOLDER_NAME);
  while (length > 0 && ((unsigned char)name[length] & 0xC0) == 0x80) length--; /* inside UTF-8 */
  name[length] = 0;
  for (char* c = name; *c; c++) {
    if (*c == '/' || iscntrl((unsigned char)*c) || (c == name && *c == '.')) *c = '_';
  }
  for (int i = 0; i < experiment->candidate_count; i++) {
    if (strcasecmp(experiment->candidates[i].name, name) == 0)
      append(&name, "~%d", experiment->candidate_count + 1);
  }
  return name;
}

static void addCombination(const Grid* grid, char* const* command, Experiment* experiment) {
  const char* values[grid->count + 1];
  Candidate candidate = {0};
  for (int i = grid->count - 1, rest = experiment->candidate_count; i >= 0; i--) {
    const Axis* axis = &grid->axes[i];
    values[i] = axis->values.items[rest % axis->values.count];
    if (axis->kind == AXIS_SOLVER) candidate.solver = values[i];
    if (axis->kind == AXIS_TOLERANCE) candidate.tolerance_factor = strtod(values[i], NULL);
    if (axis->kind == AXIS_TEXT)
      candidate.group = candidate.group * axis->values.count + rest % axis->values.count;
    rest /= axis->values.count;
  }
  candidate.name = grid->count ? nameOf(grid, values, experiment) : formatted("%s", command[0]);
  /* With no list, the repeats go straight into the sweep's folder. */
  if (!grid->count) candidate.folder = formatted("%s", experiment->folder);
  Texts words = {0};
  for (; *command; command++) addText(&words, substitute(*command, grid, values));
  candidate.argv = words.items;
  addCandidate(experiment, candidate);
}

/* A name that is none of ours is a mistake, unless the command passes it on to the program. */
static int settleSolverNames(Axis* axis, char* const* command) {
  char why[CHOICE_MESSAGE_SIZE];
  sunTimerSpec spec;
  for (int i = 0; i < axis->values.count; i++) {
    if (sunTimerSpecParse(axis->values.items[i], &spec, why) == 0) continue;
    if (!isUsed(axis, command))
      return complain("--solver %.60s: %s; a program's own names go in -L", axis->values.items[i],
                      why);
    complain("'%.60s' is no solver of suntimer's, so the list only replaces {solver}",
             axis->values.items[i]);
    axis->kind = AXIS_PROGRAM_SOLVER;
    break;
  }
  return EXIT_OK;
}

int expandGrid(Grid* grid, char* const* command, Experiment* experiment) {
  int count = 1;
  experiment->group_count = 1;
  for (int i = 0; i < grid->count; i++) {
    Axis* axis = &grid->axes[i];
    if (axis->kind == AXIS_SOLVER && settleSolverNames(axis, command)) return EXIT_USAGE;
    if (axis->kind == AXIS_TEXT && !isUsed(axis, command))
      return complain("the command has no {%s}, so -L %s would change nothing; to set a variable, "
                      "start it with env NAME={%s}",
                      axis->name, axis->name, axis->name);
    count *= axis->values.count;
    if (axis->kind == AXIS_TEXT) experiment->group_count *= axis->values.count;
    if (count > MAX_CANDIDATES)
      return complain("the lists make more configurations than the limit of %d", MAX_CANDIDATES);
  }
  while (experiment->candidate_count < count) addCombination(grid, command, experiment);
  return EXIT_OK;
}

void freeGrid(Grid* grid, Experiment* experiment) {
  for (int i = 0; i < experiment->candidate_count; i++) freeList(experiment->candidates[i].argv);
  for (int i = 0; i < grid->count; i++) freeList(grid->axes[i].values.items);
  free(grid->axes);
}
