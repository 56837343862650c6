/* Puts thunks in the place of SUNDIALS' functions, as its libraries are loaded.
 *
 * This library exports none of SUNDIALS' names. If it did, it would have to guess which library
 * each call is meant for, and a program that asks whether a function exists would find ours.
 * Instead it changes the symbol table of each library that it recognizes, and the addresses that
 * the loader has already handed out. So the loader still decides who calls whom, and any other
 * library is never touched.
 *
 * The C runtime's start-up code in every object calls __gmon_start__, if there is one, before the
 * object's constructors. By then all that is loaded with it has been relocated, and the loader lets
 * no other thread load or unload. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "layouts.h"
#include "library.h"
#include "notes.h"
#include "thunks.h"
#include "wrappers.h"

enum { MAX_REDIRECTIONS = 512 };

/* The loader's list of objects, at one moment. */
typedef struct {
  unsigned long long added, removed; /* since the process began */
  int count;
} Census;

typedef struct {
  Redirection items[MAX_REDIRECTIONS];
  int count;
} Plan;

static Library* libraries;
static Census last_census;
static int first_new; /* the objects from this one on have not been seen */
static Plan plan;

static int countObject(struct dl_phdr_info* info, size_t size, void* data) {
  Census* census = data;
  (void)size;
  census->added = info->dlpi_adds;
  census->removed = info->dlpi_subs;
  census->count++;
  return census->added == last_census.added;
}

typedef struct {
  int index, first;
  void (*visit)(const Object* object);
} Walk;

static int visitObject(struct dl_phdr_info* info, size_t size, void* data) {
  Walk* walk = data;
  Object object;
  const int index = walk->index++;
  (void)size;
  if (index >= walk->first && objectRead(info, &object)) walk->visit(&object);
  return 0;
}

static void visitObjects(int first, void (*visit)(const Object* object)) {
  Walk walk = {.first = first, .visit = visit};
  dl_iterate_phdr(visitObject, &walk);
}

/* The library whose thunks are in the object's symbol table, or NULL. */
static Library* libraryOf(const Object* object) {
  static const char* const markers[] = {"SUNNonlinSolSolve", "CVode",  "IDASolve",
                                        "ARKStepCreate",     "KINSol", "klu_factor",
                                        "klu_l_factor"};
  for (size_t i = 0; i < sizeof markers / sizeof *markers; i++) {
    const Binding* binding = bindingOf(objectFunction(object, markers[i]));
    if (binding) return binding->library;
  }
  return NULL;
}

static void markLoaded(const Object* object) {
  Library* library = libraryOf(object);
  if (library) library->is_loaded = 1;
}

static void releaseUnloaded(void) {
  for (Library* library = libraries; library; library = library->next) library->is_loaded = 0;
  visitObjects(0, markLoaded);
  for (Library* library = libraries; library; library = library->next) {
    if (library->is_loaded || !library->scope_count) continue;
    releaseFunctions(library);
    library->scope_count = 0;
  }
}

static void rebind(const Object* object) { objectRebind(object, plan.items, plan.count); }

static int isPlanned(const Symbol* symbol) {
  for (int i = 0; i < plan.count; i++) {
    if (plan.items[i].symbol == symbol) return 1;
  }
  return 0;
}

/* Returns false if no thunk is left. */
static int planWrapper(Library* library, const Wrapper* wrapper, const char* name) {
  const Object* object = &library->scope[0];
  Symbol* symbol = objectSymbol(object, name);
  if (!symbol || isPlanned(symbol) || bindingOf(symbolAddress(object, symbol))) return 1;
  const Binding binding = {.enter = wrapper->shortcut ? wrapper->shortcut : preloadDispatch,
                           .handle = wrapper->handle,
                           .target = symbolAddress(object, symbol),
                           .wrapper = wrapper,
                           .library = library};
  const Function thunk = plan.count < MAX_REDIRECTIONS ? bindFunction(&binding) : NULL;
  if (!thunk) return 0;
  plan.items[plan.count++] = (Redirection){.symbol = symbol, .from = binding.target, .to = thunk};
  return 1;
}

/* A library is wrapped whole or not at all, so that no change to a solver goes unseen. */
static void wrapLibrary(Library* library) {
  plan.count = 0;
  const int planned = forEachWrapper(library, planWrapper);
  if (planned && plan.count && objectRedirect(&library->scope[0], plan.items, plan.count)) {
    library->next = libraries;
    libraries = library;
    visitObjects(first_new, rebind);
    return;
  }
  if (plan.count || !planned) {
    preloadNote(NOTE_REMARK, "%s is not timed: %s", library->scope[0].path,
                planned ? "the system forbids a change to its symbol table"
                        : "too many copies of SUNDIALS are loaded");
  }
  releaseFunctions(library);
  free(library);
}

static Object own_object;

static void findOwnObject(const Object* object) {
  if (objectContains(object, (uintptr_t)&own_object)) own_object = *object;
}

/* The probes of suntimer's first release can only feed the recorder that they came with. The
 * program's own timers and queries must go there too. */
static void yieldToRecorder(const Object* other) {
  visitObjects(0, findOwnObject);
  const size_t count = objectSymbolCount(&own_object);
  plan.count = 0;
  for (size_t i = 0; i < count && plan.count < MAX_REDIRECTIONS; i++) {
    Symbol* symbol = &own_object.symbols[i];
    const char* name = own_object.strings + symbol->st_name;
    const Function ours = symbolAddress(&own_object, symbol);
    const Function theirs = strstr(name, "SUNTimer_") == name ? objectFunction(other, name) : NULL;
    if (theirs && objectContains(&own_object, (uintptr_t)ours))
      plan.items[plan.count++] = (Redirection){.symbol = symbol, .from = ours, .to = theirs};
  }
  if (!objectRedirect(&own_object, plan.items, plan.count)) return;
  rebind(&own_object);
  visitObjects(first_new, rebind);
}

static void examine(const Object* object) {
  layoutsLearn(object);
  if (objectSymbol(object, "SUNTimer_ProbeEnter")) yieldToRecorder(object);
  Library* library = libraryOf(object) ? NULL : libraryRecognize(object);
  if (library) wrapLibrary(library);
  Library* klu = libraryOfKlu(object);
  if (klu) wrapLibrary(klu);
}

static void examineNewObjects(void) {
  static int is_running;
  Census census = {.count = 0};
  /* An object that does not need the C library may start before it. */
  if (is_running || !environ || dl_iterate_phdr(countObject, &census)) return;
  const int saved = errno;
  is_running = 1;
  /* New objects come last. One that has come and gone makes us look at an old one again. */
  const unsigned long long added = census.added - last_census.added;
  first_new = added < (unsigned long long)census.count ? census.count - (int)added : 0;
  if (libraries && census.removed != last_census.removed) releaseUnloaded();
  last_census = census;
  visitObjects(first_new, examine);
  is_running = 0;
  errno = saved;
}

__attribute__((visibility("default"))) void __gmon_start__(void) { examineNewObjects(); }

/* A program that is built for gprof has a __gmon_start__ of its own, which comes first. */
__attribute__((constructor)) static void start(void) { examineNewObjects(); }
