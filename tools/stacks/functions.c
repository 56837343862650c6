/* Names the frames of each call path, and adds up their time by function and place. */
#include "functions.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

#include "command.h"
#include "names.h"
#include "places.h"

/* Shares of all time. Below the first, a function goes into the rest of its place. Below the
 * second, a call path is not searched for inlined functions, which is slow. */
static const double least_kept = 0.001, least_searched = 0.0002;

enum { MAX_INLINED = 16 };

typedef struct Function Function;

/* The time that a function had at one address, or from one caller. */
typedef struct {
  Address address;
  const Function* caller;
  double seconds;
} Part;

typedef struct {
  Part* items;
  int count;
} Parts;

/* A function in one place. */
typedef struct {
  double self_seconds, seconds;
  Parts addresses, callers;
} Tally;

struct Function {
  char* name;
  const Object* object;
  int role;
  int depth; /* how often it is on the path at hand, since that came to its present place */
  Tally tallies[SUNTIMER_PLACE_COUNT];
};

typedef struct Frame {
  Function* function;
  Address address;
  Standing standing;
  const struct Frame* caller;
} Frame;

typedef struct {
  void* tree; /* of the functions */
  Function** functions;
  int count;
  double seconds;
} Sums;

static int byName(const void* left, const void* right) {
  const Function *a = left, *b = right;
  const int order = strcmp(a->name, b->name);
  return order ? order : strcmp(objectName(a->object), objectName(b->object));
}

static Function* findFunction(Sums* sums, const char* symbol, const Object* object) {
  Function key = {.name = symbol ? plainName(symbol) : formatted(SUNTIMER_UNNAMED),
                  .object = object};
  Function** old = tfind(&key, &sums->tree, byName);
  if (old) {
    free(key.name);
    return *old;
  }
  Function* function = need(malloc(sizeof *function));
  *function = key;
  function->role = roleOf(symbol ? key.name : NULL, object);
  need(tsearch(function, &sums->tree, byName));
  sums->functions = need(sunTimerGrow(sums->functions, sums->count, sizeof(void*)));
  sums->functions[sums->count++] = function;
  return function;
}

static void addPart(Parts* parts, Part part) {
  for (int i = 0; i < parts->count; i++) {
    Part* old = &parts->items[i];
    if (old->caller != part.caller || old->address.offset != part.address.offset) continue;
    old->seconds += part.seconds;
    return;
  }
  parts->items = need(sunTimerGrow(parts->items, parts->count, sizeof part));
  parts->items[parts->count++] = part;
}

/* The time counts once for each function that the stack has entered since it came to its place. */
static void addStack(const Frame* innermost, double seconds) {
  const sunTimerStackPlace place = innermost->standing.place;
  Tally* own = &innermost->function->tallies[place];
  own->self_seconds += seconds;
  addPart(&own->addresses, (Part){.address = innermost->address, .seconds = seconds});
  const Frame* end = innermost;
  for (; end && end->standing.place == place; end = end->caller) end->function->depth++;
  for (const Frame* frame = innermost; frame != end; frame = frame->caller) {
    if (--frame->function->depth) continue;
    Tally* tally = &frame->function->tallies[place];
    tally->seconds += seconds;
    if (frame->caller)
      addPart(&tally->callers, (Part){.caller = frame->caller->function, .seconds = seconds});
  }
}

/* The probes' frames are left out, unless the time is their own. So are the inlined functions and
 * the lines of the system's libraries, which a user cannot change. */
static void addPath(Sums* sums, const Path* path, const Frame* caller) {
  const char* symbols[MAX_INLINED + 1];
  const int is_searched =
      path->seconds >= least_searched * sums->seconds && !isSystemLibrary(path->address.object);
  const int inlined = is_searched ? inlinedAt(path->address, symbols, MAX_INLINED) : 0;
  symbols[inlined] = symbolAt(path->address);
  Frame frames[MAX_INLINED + 1];
  for (int i = inlined; i >= 0; i--) {
    Function* function = findFunction(sums, symbols[i], path->address.object);
    const Standing before = caller ? caller->standing : OUTSIDE_SOLVERS;
    frames[i] = (Frame){function, path->address,
                        enterFrame(before, function->role, path->address.object), caller};
    if (function->role != ROLE_PROBE) caller = &frames[i];
  }
  if (path->self_seconds > 0) addStack(&frames[0], path->self_seconds);
  for (const Path* callee = path->first_callee; callee; callee = callee->next)
    addPath(sums, callee, caller);
}

static const Part* largestPart(const Parts* parts) {
  const Part* largest = parts->items;
  for (int i = 1; i < parts->count; i++) {
    if (parts->items[i].seconds > largest->seconds) largest = &parts->items[i];
  }
  return largest;
}

/* The line with the most time of the function's own. */
static SourceLine hottestLine(const Parts* addresses) {
  typedef struct {
    SourceLine source;
    double seconds;
  } Line;
  Line *lines = need(calloc((size_t)addresses->count + 1, sizeof *lines)), hottest = {0};
  for (int i = 0; i < addresses->count; i++) {
    const SourceLine source = sourceLineAt(addresses->items[i].address);
    if (!source.file) continue;
    Line* line = lines;
    while (line->source.file &&
           (line->source.file != source.file || line->source.line != source.line))
      line++;
    line->source = source;
    line->seconds += addresses->items[i].seconds;
    if (line->seconds > hottest.seconds) hottest = *line;
  }
  free(lines);
  return hottest.source;
}

static void addRow(sunTimerProfile* profile, sunTimerSampledFunction row) {
  profile->functions = need(sunTimerGrow(profile->functions, profile->function_count, sizeof row));
  row.name = sunTimerProfileString(profile, row.name);
  row.object = sunTimerProfileString(profile, row.object);
  row.caller = sunTimerProfileString(profile, row.caller);
  row.file = sunTimerProfileString(profile, row.file);
  profile->functions[profile->function_count++] = row;
}

static void addRows(const Sums* sums, sunTimerStackPlace place, sunTimerProfile* profile) {
  sunTimerSampledFunction rest = {
      .name = SUNTIMER_OTHER_FUNCTIONS, .object = "", .place = (int)place};
  for (int i = 0; i < sums->count; i++) {
    const Function* function = sums->functions[i];
    const Tally* tally = &function->tallies[place];
    if (tally->seconds < least_kept * sums->seconds) {
      rest.self_seconds += tally->self_seconds;
      continue;
    }
    const Part* caller = largestPart(&tally->callers);
    const SourceLine source =
        isSystemLibrary(function->object) ? (SourceLine){0} : hottestLine(&tally->addresses);
    addRow(profile, (sunTimerSampledFunction){.name = function->name,
                                              .object = objectName(function->object),
                                              .place = (int)place,
                                              .self_seconds = tally->self_seconds,
                                              .seconds = tally->seconds,
                                              .caller = caller ? caller->caller->name : NULL,
                                              .file = source.file,
                                              .line = source.file ? source.line : 0});
  }
  rest.seconds = rest.self_seconds;
  if (rest.seconds > 0) addRow(profile, rest);
}

static int byFallingSeconds(const void* left, const void* right) {
  const sunTimerSampledFunction *a = left, *b = right;
  return ORDER(b->seconds, a->seconds);
}

static void freeFunction(void* data) {
  Function* function = data;
  for (int place = 0; place < SUNTIMER_PLACE_COUNT; place++) {
    free(function->tallies[place].addresses.items);
    free(function->tallies[place].callers.items);
  }
  free(function->name);
  free(function);
}

void addFunctions(const Samples* samples, sunTimerProfile* profile) {
  if (!samples->count) return;
  Sums sums = {.seconds = samples->root.seconds};
  for (const Path* path = samples->root.first_callee; path; path = path->next)
    addPath(&sums, path, NULL);
  for (int place = 0; place < SUNTIMER_PLACE_COUNT; place++)
    addRows(&sums, (sunTimerStackPlace)place, profile);
  qsort(profile->functions, (size_t)profile->function_count, sizeof *profile->functions,
        byFallingSeconds);
  profile->stack_samples = samples->count;
  tdestroy(sums.tree, freeFunction);
  free(sums.functions);
  if (profile->failed) need(NULL);
}
