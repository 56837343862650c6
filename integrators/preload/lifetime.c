#include "lifetime.h"

#include <errno.h>
#include <string.h>

#include "callbacks.h"
#include "gaps.h"
#include "hooks.h"
#include "layouts.h"
#include "package.h"
#include "wrapper.h"

static const Tolerances arkode_defaults = {.rtol = 1e-4, .atol_min = 1e-9, .atol_max = 1e-9};

static __thread int is_creating_backward;

/* Where it can be, a preconditioner is timed as the linear solver calls it. */
static int needsThunk(const Library* library, int timer) {
  const int preconditions =
      timer == SUNTIMER_BUILTIN_PRE_SETUP || timer == SUNTIMER_BUILTIN_PRE_SOLVE;
  return !library->patched && !library->entries_only &&
         !(preconditions && library->shows_generic_calls);
}

/* Puts thunks in the place of the call's callbacks, and the program's own in `given`. */
static void wrapCallbacks(Call* call, Function given[MAX_CALLBACK_ARGUMENTS]) {
  const CallbackArgument* arguments = call->binding->wrapper->callbacks;
  for (int i = 0; i < MAX_CALLBACK_ARGUMENTS && arguments[i].is_used; i++) {
    Word* word = wordAt(call, arguments[i].word);
    const Binding* wrapped = bindingOf((Function)*word);
    given[i] = wrapped ? wrapped->target : (Function)*word;
    if (needsThunk(call->binding->library, arguments[i].timer))
      wrapCallback(word, arguments[i].timer);
  }
}

void noteStart(Record* record, double t0, const void* y0) {
  record->solver.unknowns = vectorLength(&record->solver, y0);
  record->solver.starts++;
  size_t length = 0;
  record->is_on_host = preloadVectorData(&record->solver, y0, &length) != NULL;
  record->may_zero_counters = 1;
  if (hooksAreActive()) hooksAfterStart(&record->solver, t0, y0);
}

static void setParts(Record* record, unsigned drops, unsigned adds) {
  record->parts = (record->parts & ~drops) | adds;
  record->solver.has_mass_matrix = (record->parts & PART_MASS) != 0;
  record->solver.has_sensitivities = (record->parts & PART_SENSITIVITIES) != 0;
}

static void noteSuccess(Record* record, Call* call, const Function given[MAX_CALLBACK_ARGUMENTS]) {
  const Wrapper* wrapper = call->binding->wrapper;
  const int saved = errno;
  for (int i = 0; i < MAX_CALLBACK_ARGUMENTS && wrapper->callbacks[i].is_used; i++) {
    const int member = wrapper->callbacks[i].member;
    if (member >= 0) *(Function*)((char*)&record->solver.callbacks + member) = given[i];
  }
  setParts(record, wrapper->drops, wrapper->adds);
  record->has_new_settings |= wrapper->adds || wrapper->setting;
  if (wrapper->after) wrapper->after(record, call);
  if (wrapper->state_word) noteStart(record, call->reals[0], pointerAt(call, wrapper->state_word));
  errno = saved;
}

static unsigned gapsOf(const Library* library, Family family) {
  if (library->entries_only) return GAP_ALL_INSIDE;
  if (library->shows_generic_calls) return 0;
  return GAP_GENERIC_CALLS |
         (family == FAMILY_KINSOL ? 0 : GAP_REJECTIONS | GAP_LIMITING_COMPONENTS);
}

static Record* createRecord(Call* call, void* mem) {
  Library* library = call->binding->library;
  const Wrapper* wrapper = call->binding->wrapper;
  const KindInfo* kind = &solver_kinds[wrapper->kind];
  const int saved = errno;
  Interface* interface = interfaceOf(library, wrapper->kind);
  errno = saved;
  Record* record = interface ? recordCreate(mem) : NULL;
  if (!record) return NULL;
  record->interface = interface;
  record->is_timed = !library->patched;
  record->gaps = gapsOf(library, kind->family);
  record->solver = (Solver){.package = &library->packages[kind->family],
                            .mem = mem,
                            .context = pointerAt(call, wrapper->context_word),
                            .prefix = libraryPrefix(library, wrapper->kind),
                            .method = kind->family == FAMILY_IDA ? "BDF" : kind->name,
                            .unknowns = -1,
                            .tolerances = {.rtol = -1, .atol_min = -1, .atol_max = -1},
                            .is_backward = is_creating_backward};
  if (kind->family == FAMILY_ARKODE && !library->entries_only)
    record->solver.tolerances = arkode_defaults;
  return record;
}

Word createSolver(Call* call) {
  Function given[MAX_CALLBACK_ARGUMENTS] = {NULL};
  wrapCallbacks(call, given);
  const Word mem = forwardWrapped(call);
  Record* record = mem ? createRecord(call, (void*)mem) : NULL;
  if (record && !call->binding->library->entries_only) noteSuccess(record, call, given);
  return mem;
}

Word createBackwardSolver(Call* call) {
  is_creating_backward = 1;
  const Word result = forwardWrapped(call);
  is_creating_backward = 0;
  return result;
}

Word setUpSolver(Call* call) {
  const Wrapper* wrapper = call->binding->wrapper;
  Record* record = recordFind(pointerAt(call, 0));
  Function given[MAX_CALLBACK_ARGUMENTS] = {NULL};
  if (!record) return forwardWrapped(call);
  if (record->ignored_settings & wrapper->setting) return 0;
  wrapCallbacks(call, given);
  if (wrapper->before) wrapper->before(record, call);
  const Word result = forwardWrapped(call);
  if ((int)result >= 0) noteSuccess(record, call, given);
  return result;
}

/* These functions cannot fail, and some give no result. */
Word dropParts(Call* call) {
  Record* record = recordFind(pointerAt(call, 0));
  if (record) setParts(record, call->binding->wrapper->drops, 0);
  return forwardWrapped(call);
}

/* The record goes first: once the object is freed, another thread may get its address. */
Word freeSolver(Call* call) {
  void* const* mem = pointerAt(call, 0);
  Record* record = mem ? recordFind(*mem) : NULL;
  void* hook_data[MAX_HOOKS];
  if (!record) return forwardWrapped(call);
  SUNTIMER_FREE(record);
  memcpy(hook_data, record->solver.hook_data, sizeof hook_data);
  recordRelease(record);
  const Word result = forwardWrapped(call);
  if (hooksAreActive()) hooksAfterFree(hook_data);
  return result;
}
