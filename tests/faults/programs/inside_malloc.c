/* ./inside_malloc exit|_exit|default solves, and then gets SIGTERM in the middle of malloc. Its
 * handler ends it with 0, or it has none. If the allocator is entered again, it exits with 99. */
#include <signal.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "model.h"

void* __libc_malloc(size_t size);
void* __libc_calloc(size_t count, size_t size);
void* __libc_realloc(void* memory, size_t size);
void __libc_free(void* memory);

static volatile sig_atomic_t armed, inside;

static void enter(void) {
  if (inside) syscall(SYS_exit_group, 99);
  if (!armed) return;
  inside = 1;
  raise(SIGTERM);
}

void* malloc(size_t size) {
  enter();
  return __libc_malloc(size);
}

void* calloc(size_t count, size_t size) {
  enter();
  return __libc_calloc(count, size);
}

void* realloc(void* memory, size_t size) {
  enter();
  return __libc_realloc(memory, size);
}

void free(void* memory) {
  if (memory) enter();
  __libc_free(memory);
}

/* NOLINTNEXTLINE(bugprone-signal-handler,cert-sig30-c,cert-msc54-cpp): as programs do */
static void leave(int number) { exit(0); }
static void quit(int number) { _exit(0); }

int main(int argc, char** argv) {
  if (!strcmp(argv[1], "exit")) signal(SIGTERM, leave);
  if (!strcmp(argv[1], "_exit")) signal(SIGTERM, quit);
  solve(create(), 100);
  /* A failure gives the report a warning and a finding to write. */
  Model failing = create();
  CVodeSetMinStep(failing.cvode, 1);
  solve(failing, 100);
  dprintf(STDOUT_FILENO, "{\"rhs_calls\": %ld}\n", rhs_calls);
  armed = 1;
  create();
  return 1;
}
