/* Checks a process below `suntimer run` at the moment when it loads the instrumented SUNDIALS.
 *
 * Behind a script, or through dlopen, only the process itself knows which binary asks for SUNDIALS.
 * So the first folder on the loader's path has a stand-in for the library with the timer module,
 * which every solver needs. That stand-in loads the real library and this one. This one starts
 * first, before the timer's clock does. It has the command check the binaries, and ends the process
 * if the command refuses.
 *
 * LD_AUDIT would see more, but it enters every process, and breaks sanitizers and Valgrind. */
#include "guard.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <link.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MAX_WORDS = 256 };

typedef struct {
  const char* items[MAX_WORDS + 1];
  int count;
} Words;

static char program[PATH_MAX];

static int startsWith(const char* text, const char* start) {
  return !strncmp(text, start, strlen(start));
}

static int isSundials(const char* path) {
  const char* slash = strrchr(path, '/');
  return startsWith(slash ? slash + 1 : path, GUARD_LIBRARY);
}

static int needsSundials(const struct dl_phdr_info* binary) {
  const ElfW(Dyn)* entries = NULL;
  for (int i = 0; i < binary->dlpi_phnum; i++) {
    const ElfW(Phdr)* part = &binary->dlpi_phdr[i];
    if (part->p_type == PT_DYNAMIC) entries = (const void*)(binary->dlpi_addr + part->p_vaddr);
  }
  uintptr_t strings = 0;
  for (const ElfW(Dyn)* entry = entries; entry && entry->d_tag != DT_NULL; entry++) {
    if (entry->d_tag == DT_STRTAB) strings = entry->d_un.d_ptr;
  }
  if (strings < binary->dlpi_addr) strings += binary->dlpi_addr; /* a read-only table stays as is */
  for (const ElfW(Dyn)* entry = entries; entry && entry->d_tag != DT_NULL; entry++) {
    if (entry->d_tag == DT_NEEDED && isSundials((char*)(strings + entry->d_un.d_val))) return 1;
  }
  return 0;
}

static int addBinary(struct dl_phdr_info* binary, size_t size, void* data) {
  Words* words = data;
  (void)size;
  if (isSundials(binary->dlpi_name) || needsSundials(binary)) {
    words->items[words->count++] = *binary->dlpi_name ? binary->dlpi_name : program;
  }
  return words->count == MAX_WORDS;
}

/* The entry for a variable in the environment that the loader saw, newly allocated; or NULL. */
static char* firstSetting(const char* start) {
  char* entry = NULL;
  size_t capacity = 0;
  int found = 0;
  FILE* file = fopen("/proc/self/environ", "re");
  while (file && !found && getdelim(&entry, &capacity, '\0', file) > 0) {
    found = startsWith(entry, start);
  }
  if (file) fclose(file);
  if (found) return entry;
  free(entry);
  return NULL;
}

/* The command's answer, or 0. It comes by pipe, as the program may reap or ignore its children. */
static char ask(char* const* argv, char* const* environment) {
  int ends[2];
  char answer = 0;
  pid_t pid;
  posix_spawn_file_actions_t actions;
  if (pipe2(ends, O_CLOEXEC)) return 0;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
  int started = !posix_spawn(&pid, argv[0], &actions, NULL, argv, environment);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[1]);
  while (started && read(ends[0], &answer, 1) < 0 && errno == EINTR) continue;
  while (started && waitpid(pid, NULL, 0) < 0 && errno == EINTR) continue;
  close(ends[0]);
  return answer;
}

__attribute__((constructor)) static void guard(void) {
  int saved = errno;
  char* environment[] = {firstSetting("LD_LIBRARY_PATH="), firstSetting(GUARD_NOTES "="), NULL};
  Words words = {{getenv(GUARD_COMMAND), "run", GUARD_OPTION, program}, 4};
  char answer = 0;
  if (words.items[0] && environment[0] && realpath("/proc/self/exe", program)) {
    dl_iterate_phdr(addBinary, &words);
    answer = ask((char* const*)words.items, environment);
  }
  if (answer == GUARD_REFUSE) _exit(2);
  if (!answer) {
    dprintf(STDERR_FILENO, "suntimer: no sundials_config.h to compare: the check of this process's "
                           "own SUNDIALS could not be started\n");
  }
  free(environment[0]);
  free(environment[1]);
  errno = saved;
}
