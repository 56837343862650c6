/* An audit library for glibc's loader (LD_AUDIT), in each process below `suntimer run`.
 *
 * Only the loader knows which binary is about to load SUNDIALS when that happens through dlopen or
 * behind a script. The guard then has the command check that binary, and ends the process if the
 * command refuses. It watches no symbols, so calls cost what they did. */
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

static char* command;
static char** environment; /* as the loader saw it, without what would load into the command */
static int adding;         /* the loader is loading a binary's dependencies */
static uintptr_t checked;  /* the binary whose dependencies were last checked, while it does */

static int startsWith(const char* text, const char* start) {
  return !strncmp(text, start, strlen(start));
}

unsigned la_version(unsigned version) {
  size_t count = 0;
  while (environ[count]) count++;
  const char* path = getenv(GUARD_COMMAND);
  command = path ? strdup(path) : NULL;
  environment = calloc(count + 1, sizeof *environment);
  if (!command || !environment) return 0;
  /* Copies, as some programs write their title over the strings. */
  for (char **from = environ, **to = environment; *from; from++) {
    if (!startsWith(*from, "LD_") || startsWith(*from, "LD_LIBRARY_PATH=")) *to++ = strdup(*from);
  }
  return version < LAV_CURRENT ? version : LAV_CURRENT;
}

void la_activity(uintptr_t* cookie, unsigned flag) {
  (void)cookie;
  adding = flag == LA_ACT_ADD;
  checked = 0;
}

/* The command's answer, or 0. It comes by pipe, as the program may reap or ignore its children. */
static char ask(const char* binary, const char* library) {
  const char* argv[] = {command, "run", GUARD_OPTION, binary, library, NULL};
  int ends[2];
  char answer = 0;
  pid_t pid;
  posix_spawn_file_actions_t actions;
  if (pipe2(ends, O_CLOEXEC)) return 0;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
  int started = !posix_spawn(&pid, command, &actions, NULL, (char* const*)argv, environment);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[1]);
  while (started && read(ends[0], &answer, 1) < 0 && errno == EINTR) continue;
  while (started && waitpid(pid, NULL, 0) < 0 && errno == EINTR) continue;
  close(ends[0]);
  return answer;
}

char* la_objsearch(const char* name, uintptr_t* cookie, unsigned flag) {
  const char* slash = strrchr(name, '/');
  if (flag != LA_SER_ORIG || !startsWith(slash ? slash + 1 : name, GUARD_LIBRARY) ||
      (!slash && *cookie == checked)) {
    return (char*)name;
  }
  if (adding && !slash) checked = *cookie;

  char program[PATH_MAX];
  const char* binary = ((const struct link_map*)*cookie)->l_name; /* the cookie's default */
  if (!*binary) binary = realpath("/proc/self/exe", program);
  char answer = 0;
  if (slash || binary) answer = slash ? ask(name, NULL) : ask(binary, name);
  if (answer == GUARD_REFUSE) _exit(2);
  if (!answer) {
    dprintf(STDERR_FILENO, "suntimer: %s could not be compared with the instrumented build\n",
            name);
  }
  return (char*)name;
}
