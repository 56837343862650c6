/* Splits the lists, and makes a name, a folder and a command for each combination. */
#include "grid.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "command.h"

enum { MAX_CANDIDATES = 1000, MAX_FOLDER_NAME = 200 };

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

int addAxis(Grid* grid, const char* name, const char* list) {
  int is_solver = !name;
  if (is_solver) name = "solver";
  if (!*name || strpbrk(name, "{},=") || *name == '-')
    return complain("-L takes a name and then a list, as in -L size 10,20; '%s' is no name", name);
  for (int i = 0; i < grid->count; i++) {
    if (strcmp(grid->axes[i].name, name) == 0)
      return complain("there are two lists for %s; join them with a comma", name);
  }
  grid->axes = need(sunTimerGrow(grid->axes, grid->count, sizeof(Axis)));
  Axis* axis = &grid->axes[grid->count++];
  *axis = (Axis){name, is_solver, NULL, 0};
  while (list && axis->count <= MAX_CANDIDATES) {
    char* value = nextValue(&list);
    axis->values = need(sunTimerGrow(axis->values, axis->count, sizeof value));
    axis->values[axis->count++] = value;
    if (is_solver && !*value) return complain("the list of --solver has an empty entry");
    for (int i = 0; i < axis->count - 1; i++) {
      if (strcmp(axis->values[i], value) == 0)
        return complain("the list for %s has '%s' twice", name, value);
    }
  }
  return EXIT_OK;
}

/* Whether the text starts with the axis's {NAME}. */
static int startsWithPlaceholder(const char* text, const Axis* axis) {
  size_t length = strlen(axis->name);
  return text[0] == '{' && strncmp(text + 1, axis->name, length) == 0 && text[length + 1] == '}';
}

static int isUsed(const Axis* axis, char* const* command, int word_count) {
  for (int i = 0; i < word_count; i++) {
    for (const char* c = command[i]; *c; c++) {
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
static char* nameOf(const Grid* grid, const char* const* values, const Plan* plan) {
  char* name = formatted("%s", "");
  for (int i = 0; i < grid->count; i++) {
    const Axis* axis = &grid->axes[i];
    append(&name, "%s%s%s%s", i ? "," : "", axis->is_solver ? "" : axis->name,
           axis->is_solver ? "" : "=", values[i]);
  }
  size_t length = strnlen(name, MAX_FOLDER_NAME);
  while (length > 0 && ((unsigned char)name[length] & 0xC0) == 0x80) length--; /* inside UTF-8 */
  name[length] = 0;
  for (char* c = name; *c; c++) {
    if (*c == '/' || iscntrl((unsigned char)*c) || (c == name && *c == '.')) *c = '_';
  }
  for (int i = 0; i < plan->candidate_count; i++) {
    if (strcasecmp(plan->candidates[i].name, name) == 0)
      append(&name, "~%d", plan->candidate_count + 1);
  }
  return name;
}

static void addCandidate(const Grid* grid, char* const* command, int word_count, Plan* plan) {
  const char* values[grid->count + 1];
  Candidate* candidate = &plan->candidates[plan->candidate_count];
  for (int i = grid->count - 1, rest = plan->candidate_count; i >= 0; i--) {
    const Axis* axis = &grid->axes[i];
    values[i] = axis->values[rest % axis->count];
    rest /= axis->count;
    if (axis->is_solver) candidate->solver = formatted("%s", values[i]);
  }
  /* With no list, the repeats go straight into the sweep's folder. */
  candidate->name = grid->count ? nameOf(grid, values, plan) : formatted("%s", command[0]);
  candidate->folder = formatted("%s", plan->folder);
  if (grid->count) append(&candidate->folder, "/%s", candidate->name);
  candidate->argv = need(calloc((size_t)word_count + 1, sizeof(char*)));
  for (int i = 0; i < word_count; i++) candidate->argv[i] = substitute(command[i], grid, values);
  candidate->place = plan->candidate_count++;
}

int expandGrid(const Grid* grid, char* const* command, int word_count, Plan* plan) {
  int count = 1;
  for (int i = 0; i < grid->count; i++) {
    const Axis* axis = &grid->axes[i];
    if (!axis->is_solver && !isUsed(axis, command, word_count))
      return complain("the command has no {%s}, so -L %s would change nothing; to set a variable, "
                      "start it with env NAME={%s}",
                      axis->name, axis->name, axis->name);
    count *= axis->count;
    if (count > MAX_CANDIDATES)
      return complain("the lists make more configurations than the limit of %d", MAX_CANDIDATES);
  }
  plan->candidates = need(calloc((size_t)count, sizeof(Candidate)));
  while (plan->candidate_count < count) addCandidate(grid, command, word_count, plan);
  return EXIT_OK;
}

void freeGrid(Grid* grid) {
  for (int i = 0; i < grid->count; i++) {
    for (int j = 0; j < grid->axes[i].count; j++) free(grid->axes[i].values[j]);
    free(grid->axes[i].values);
  }
  free(grid->axes);
}
