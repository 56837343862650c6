#include "redirect.h"

#include <stdlib.h>

#include "census.h"

enum { MAX_REDIRECTIONS = 512 };

static Library* libraries;
static struct {
  Redirection items[MAX_REDIRECTIONS];
  int count;
  int lacks_thunks;
} plan;

static int isPlanned(const Symbol* symbol) {
  for (int i = 0; i < plan.count; i++) {
    if (plan.items[i].symbol == symbol) return 1;
  }
  return 0;
}

void redirectPlan(const char* name, Binding binding) {
  const Object* object = &binding.library->scope[0];
  Symbol* symbol = objectSymbol(object, name);
  if (!symbol || isPlanned(symbol) || bindingOf(symbolAddress(object, symbol))) return;
  binding.target = symbolAddress(object, symbol);
  const sunTimerCallback thunk = plan.count < MAX_REDIRECTIONS ? bindFunction(&binding) : NULL;
  if (thunk) {
    plan.items[plan.count++] = (Redirection){.symbol = symbol, .from = binding.target, .to = thunk};
  } else {
    plan.lacks_thunks = 1;
  }
}

static void rebind(const Object* object) { objectRebind(object, plan.items, plan.count); }

const char* redirectLibrary(Library* library) {
  const char* obstacle = NULL;
  if (plan.lacks_thunks) {
    obstacle = "too many copies of SUNDIALS are loaded";
  } else if (plan.count && !objectRedirect(&library->scope[0], plan.items, plan.count)) {
    obstacle = "the system forbids a change to its symbol table";
  }
  if (plan.count && !obstacle) {
    library->next = libraries;
    libraries = library;
    visitNewObjects(rebind);
  } else {
    releaseFunctions(library);
    free(library);
  }
  plan.count = 0;
  plan.lacks_thunks = 0;
  return obstacle;
}

static Library* libraryBehind(const Object* object, const char* function) {
  const Binding* binding = bindingOf(objectFunction(object, function));
  return binding ? binding->library : NULL;
}

/* The library whose thunks are in the object's symbol table, or NULL. */
static Library* libraryOf(const Object* object) {
  static const char* const others[] = {"SUNNonlinSolSolve", "klu_factor", "klu_l_factor"};
  Library* library = NULL;
  for (size_t i = 0; i < sizeof others / sizeof *others && !library; i++)
    library = libraryBehind(object, others[i]);
  for (int family = 0; family < SUNTIMER_FAMILY_COUNT && !library; family++)
    library = libraryBehind(object, sunTimerFamilies[family].marker);
  return library;
}

int isRedirected(const Object* object) { return libraryOf(object) != NULL; }

static void markLoaded(const Object* object) {
  Library* library = libraryOf(object);
  if (library) library->is_loaded = 1;
}

void redirectForgetUnloaded(void) {
  if (!libraries) return;
  for (Library* library = libraries; library; library = library->next) library->is_loaded = 0;
  visitAllObjects(markLoaded);
  for (Library* library = libraries; library; library = library->next) {
    if (library->is_loaded || !library->scope_count) continue;
    releaseFunctions(library);
    library->scope_count = 0;
  }
}
