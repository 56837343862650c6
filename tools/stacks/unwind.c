/* Keeps libdw's view of a process up to date, and has it unwind. */
#include "unwind.h"

#include <elfutils/libdwfl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

#include "command.h"
#include "proc.h"

/* A library may take the place of another, which nothing else would show. */
static const double check_seconds = 0.2;

/* Each process keeps files open. The command has been started by now, and keeps its own limit. */
static void allowMoreFiles(void) {
  struct rlimit limit;
  if (getrlimit(RLIMIT_NOFILE, &limit) != 0) return;
  limit.rlim_cur = limit.rlim_max;
  setrlimit(RLIMIT_NOFILE, &limit);
}

static char* readCodeMappings(pid_t thread) {
  char *text = readTaskFile(thread, "maps"), *mappings = NULL;
  size_t size = 0;
  FILE* stream = need(open_memstream(&mappings, &size));
  for (char *rest = text, *line; (line = strsep(&rest, "\n"));) {
    if (strstr(line, "xp ") && strchr(line, '/')) fputs(line, stream);
  }
  fclose(stream);
  free(text);
  return need(mappings);
}

static Dwfl* openSession(pid_t thread) {
  static const Dwfl_Callbacks callbacks = {.find_elf = dwfl_linux_proc_find_elf,
                                           .find_debuginfo = dwfl_build_id_find_debuginfo};
  allowMoreFiles();
  Dwfl* session = need(dwfl_begin(&callbacks));
  if (dwfl_linux_proc_report(session, thread) == 0 && dwfl_report_end(session, NULL, NULL) == 0 &&
      dwfl_linux_proc_attach(session, thread, true) == 0)
    return session;
  dwfl_end(session);
  return NULL;
}

/* Returns whether the session is new. */
static int renewSession(Unwinder* unwinder, pid_t thread) {
  char* mappings = readCodeMappings(thread);
  if (unwinder->session && !strcmp(mappings, unwinder->code_mappings)) {
    free(mappings);
    return 0;
  }
  freeUnwinder(unwinder);
  unwinder->code_mappings = mappings;
  unwinder->session = openSession(thread);
  return 1;
}

void prepareUnwinder(Unwinder* unwinder, pid_t thread, unsigned long long stack_start, double now) {
  if (stack_start == unwinder->stack_start && now < unwinder->checked + check_seconds) return;
  unwinder->stack_start = stack_start;
  unwinder->checked = now;
  renewSession(unwinder, thread);
}

static int addFrame(Dwfl_Frame* frame, void* data) {
  Stack* stack = data;
  Dwarf_Addr counter = 0;
  bool is_innermost = false;
  if (!dwfl_frame_pc(frame, &counter, &is_innermost)) return DWARF_CB_ABORT;
  stack->counters[stack->count++] = is_innermost ? counter : counter - 1;
  return stack->count < MAX_FRAMES ? DWARF_CB_OK : DWARF_CB_ABORT;
}

/* libdw may answer with the module below a gap. */
static Dwfl_Module* moduleOf(const Unwinder* unwinder, uint64_t counter) {
  Dwfl_Module* module = dwfl_addrmodule(unwinder->session, counter);
  Dwarf_Addr start = 0, end = 0;
  if (module) dwfl_module_info(module, NULL, &start, &end, NULL, NULL, NULL, NULL);
  return counter >= start && counter < end ? module : NULL;
}

/* Returns whether each frame lies in a known file. */
static int readFrames(const Unwinder* unwinder, pid_t thread, Stack* stack) {
  stack->count = 0;
  if (!unwinder->session) return 0;
  dwfl_getthread_frames(unwinder->session, thread, addFrame, stack);
  for (int i = 0; i < stack->count; i++) {
    if (!moduleOf(unwinder, stack->counters[i])) return 0;
  }
  return 1;
}

void unwindStack(Unwinder* unwinder, pid_t thread, unsigned long long memory_size, Stack* stack) {
  if (readFrames(unwinder, thread, stack) || memory_size == unwinder->memory_size) return;
  unwinder->memory_size = memory_size;
  if (renewSession(unwinder, thread)) readFrames(unwinder, thread, stack);
}

Address addressOf(const Unwinder* unwinder, Objects* objects, uint64_t counter) {
  Dwfl_Module* module = moduleOf(unwinder, counter);
  if (!module) return (Address){.object = findObject(objects, "[no file]")};
  void** object = NULL;
  Dwarf_Addr start = 0;
  const char* path = dwfl_module_info(module, &object, &start, NULL, NULL, NULL, NULL, NULL);
  if (!*object) *object = findObject(objects, path);
  return (Address){.object = *object, .offset = counter - start};
}

void freeUnwinder(Unwinder* unwinder) {
  dwfl_end(unwinder->session);
  free(unwinder->code_mappings);
  unwinder->session = NULL;
  unwinder->code_mappings = NULL;
}
