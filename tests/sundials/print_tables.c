/* Prints what the tables say of one release, a row on each line: print_tables RELEASE. */
#include <stdio.h>
#include <stdlib.h>

#include "sundials/call/counters.c" /* for its rows */
#include "sundials/flags.h"
#include "sundials/releases.h"

static int release;

static void putMethod(sunTimerKind kind, const char* method, const char* result,
                      const char* parameters) {
  char name[SUNTIMER_MAX_FUNCTION_NAME];
  sunTimerMethodName(kind, release, method, name);
  printf("method\t%s\t%s\t%s\t%s\n", method, name, result, parameters);
}

static void putSettings(sunTimerKind kind) {
  static const char* const parameters[] = {[SUNTIMER_TAKES_INT] = "(void*, int)",
                                           [SUNTIMER_TAKES_LONG] = "(void*, long)",
                                           [SUNTIMER_TAKES_REAL] = "(void*, sunTimerRealType)"};
  char name[SUNTIMER_MAX_FUNCTION_NAME];
  for (int i = 0; i < SUNTIMER_SETTING_COUNT; i++) {
    const sunTimerSetting* setting = &sunTimerSolverSettings[i];
    const char* setter = sunTimerSetterOf(setting, sunTimerKinds[kind].family);
    if (!setter) continue;
    sunTimerMethodName(kind, release, setter, name);
    printf("setter\t%s\tint\t%s\n", name, parameters[setting->type]);
  }
}

static void putCounters(sunTimerKind kind) {
  const sunTimerFunctions functions = {.kind = kind, .release = release};
  char name[SUNTIMER_MAX_FUNCTION_NAME];
  for (const CounterRow* row = rows; row < rows + sizeof rows / sizeof *rows; row++) {
    if (!applies(row, &functions)) continue;
    const int fills_two = row->form == FORM_BOTH_OF_TWO || row->form == FORM_SECOND_OF_TWO;
    const int takes_index = row->form == FORM_ALL_PARTITIONS || row->form == FORM_SECOND_PARTITION;
    sunTimerMethodName(kind, release, row->getter + 1, name);
    printf("counter\t%s\t%s\tint\t(void*, %slong*)\n", row->getter,
           *row->getter == '*' ? name : row->getter,
           fills_two     ? "long*, "
           : takes_index ? "int, "
                         : "");
  }
}

static void putKind(sunTimerKind kind) {
  const sunTimerKindRow* row = &sunTimerKinds[kind];
  printf("kind\t%s\t%d\n", row->name, release >= row->since);
  if (release < row->since) return;
  if (row->reinit) printf("name\t%s\n", row->reinit);
  printf("name\t%s%s\n", sunTimerPrefix(kind, release), sunTimerFamilies[row->family].main_suffix);
#define PUT(result, name, parameters) putMethod(kind, #name, #result, #parameters);
  SUNTIMER_METHODS(PUT)
#undef PUT
  putCounters(kind);
  if (kind <= SUNTIMER_KIND_ARKSTEP) putSettings(kind);
}

static void putFlags(const char* package) {
  for (int flag = -1; flag > -200; flag--) {
    const sunTimerFlag* row = sunTimerFlagFind(package, release, flag);
    if (row) printf("flag\t%s\t%d\t%s\n", package, flag, row->name);
  }
}

static void putFamily(const sunTimerFamilyRow* row) {
  printf("name\t%s\n", row->marker);
  if (row->band_preconditioner) printf("name\t%s\n", row->band_preconditioner);
  putFlags(row->name);
  if (!row->sensitivity_name) return;
  printf("name\t%s\n", row->sensitivity_marker);
  putFlags(row->sensitivity_name);
}

int main(int argc, char** argv) {
  release = argc == 2 ? sunTimerReleaseOf(argv[1]) : 0;
  printf("known\t%d\n", release >= SUNTIMER_OLDEST_RELEASE && release <= SUNTIMER_NEWEST_RELEASE);
  for (int kind = 0; kind < SUNTIMER_KIND_COUNT; kind++) putKind((sunTimerKind)kind);
  for (int family = 0; family < SUNTIMER_FAMILY_COUNT; family++)
    putFamily(&sunTimerFamilies[family]);
#define PUT(result, name, parameters) puts("function\t" #name "\t" #result "\t" #parameters);
  SUNTIMER_OBJECT_FUNCTIONS(PUT)
  SUNTIMER_NONLINEAR_FUNCTIONS(PUT)
  SUNTIMER_KLU_FUNCTIONS(PUT)
#undef PUT
#define PUT(id, name, matrix, constructor, since) printf("linear\t%s\t%s\n", #id, name);
  SUNTIMER_LINEAR_SOLVERS(PUT)
#undef PUT
  for (int id = 0; id <= SUNTIMER_LINEAR_COUNT; id++)
    printf("id\t%d\t%s\n", id, sunTimerLinearSolverName(id, release));
  for (int i = 0; i < SUNTIMER_LINEAR_COUNT; i++) {
    const sunTimerLinearSolver* row = &sunTimerLinearSolvers[i];
    if (!row->constructor) continue;
    printf("function\t%s\tvoid*\t(void*, %s, void*)\n", row->constructor,
           row->matrix ? "void*" : "int, int");
  }
  return 0;
}
