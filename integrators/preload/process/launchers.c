/* Makes MPI's launchers pass our variables on to other hosts, each in the way of its manual.
 *
 * This is done in the launcher's own process, by starting it again with more arguments. Only there
 * are its options known, since a script may hide them from the command. */
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* It holds the id of the process that was started again, which an exec keeps. */
#define RESTARTED_VARIABLE "SUNTIMER_LAUNCHER"

enum { MOST_VARIABLES = 64 };

/* Neither is ever freed: the process is about to be replaced. */
typedef struct {
  char* names[MOST_VARIABLES];
  int count;
} Variables;

typedef struct {
  char** given;
  char** words; /* the new arguments, with room for our variables after each given one */
  int count;
} Arguments;

static int startsWith(const char* text, const char* start) {
  return strncmp(text, start, strlen(start)) == 0;
}

static Variables ourVariables(void) {
  Variables ours = {.count = 0};
  for (char** entry = environ; *entry && ours.count < MOST_VARIABLES; entry++) {
    const int is_ours = startsWith(*entry, "SUNTIMER_") || startsWith(*entry, "LD_PRELOAD=") ||
                        startsWith(*entry, "ASAN_OPTIONS=");
    char* name = is_ours ? strndup(*entry, strcspn(*entry, "=")) : NULL;
    if (name) ours.names[ours.count++] = name;
  }
  return ours;
}

/* The list with our names after it. Without memory it stays as it is. */
static char* extended(char* list, const char* separator, const Variables* ours) {
  for (int i = 0; i < ours->count; i++) {
    char* longer = NULL;
    if (asprintf(&longer, "%s%s%s", list, *list ? separator : "", ours->names[i]) < 0) break;
    list = longer;
  }
  return list;
}

static void add(Arguments* arguments, char* word) { arguments->words[arguments->count++] = word; }

/* The place of one of these options, with one dash or two; or 0. NULL ends them. */
static int findOption(char* const* words, const char* const* options) {
  for (int i = 1; words[i]; i++) {
    const size_t dashes = strspn(words[i], "-");
    const size_t length = strcspn(words[i] + dashes, "=");
    for (const char* const* option = options; dashes && *option; option++) {
      if (strlen(*option) == length && startsWith(words[i] + dashes, *option)) return i;
    }
  }
  return 0;
}

/* The place of the value that follows a parameter of Open MPI's; or 0. */
static int findParameter(char* const* words, const char* name) {
  for (int i = 1; words[i] && words[i + 1]; i++) {
    if (strcmp(words[i], name) == 0) return i + 1;
  }
  return 0;
}

static void keepGiven(Arguments* arguments, int first) {
  for (char** word = arguments->given + first; *word; word++) add(arguments, *word);
}

/* Open MPI passes on only what -x or mca_base_env_list names, and refuses to have both. Each part
 * of a command with colons has its own -x. */
static int forOpenMpi(Arguments* arguments, const Variables* ours) {
  static const char list_variable[] = "OMPI_MCA_mca_base_env_list";
  char** given = arguments->given;
  const int list_at = findParameter(given, "mca_base_env_list");
  const int separator_at = findParameter(given, "mca_base_env_list_delimiter");
  const char* separator =
      separator_at ? given[separator_at] : getenv("OMPI_MCA_mca_base_env_list_delimiter");
  char* list = list_at ? given[list_at] : getenv(list_variable);
  if (list) {
    list = extended(list, separator ? separator : ";", ours);
    keepGiven(arguments, 0);
    if (list_at) arguments->words[list_at] = list;
    return list_at || setenv(list_variable, list, 1) == 0;
  }
  for (int i = 0; given[i]; i++) {
    add(arguments, given[i]);
    for (int k = 0; k < ours->count && (i == 0 || strcmp(given[i], ":") == 0); k++) {
      add(arguments, "-x");
      add(arguments, ours->names[k]);
    }
  }
  return 1;
}

/* MPICH's launcher passes on everything, unless it is told not to. */
static int forHydra(Arguments* arguments, const Variables* ours) {
  static const char* const limits[] = {"genvnone", "genvlist", "envnone", "envlist", NULL};
  if (!findOption(arguments->given, limits) && !getenv("HYDRA_ENV")) return 0;
  add(arguments, arguments->given[0]);
  for (int k = 0; k < ours->count; k++) {
    add(arguments, "-genv");
    add(arguments, ours->names[k]);
    add(arguments, getenv(ours->names[k]));
  }
  keepGiven(arguments, 1);
  return 1;
}

/* So does Slurm's. A list of names takes the place of NONE, which can have no others beside it. */
static char* extendedExports(char* list, const Variables* ours) {
  if (!list || strcasecmp(list, "ALL") == 0 || strncasecmp(list, "ALL,", strlen("ALL,")) == 0) {
    return NULL;
  }
  return extended(strcasecmp(list, "NONE") == 0 ? "" : list, ",", ours);
}

static int forSlurm(Arguments* arguments, const Variables* ours) {
  static const char* const options[] = {"export", NULL};
  char** given = arguments->given;
  const int at = findOption(given, options);
  keepGiven(arguments, 0);
  if (!at) {
    char* inherited = getenv(getenv("SRUN_EXPORT_ENV") ? "SRUN_EXPORT_ENV" : "SLURM_EXPORT_ENV");
    const char* list = extendedExports(inherited, ours);
    return list && setenv("SRUN_EXPORT_ENV", list, 1) == 0;
  }
  char* equals = strchr(given[at], '=');
  char* list = extendedExports(equals ? equals + 1 : given[at + 1], ours);
  if (!list) return 0;
  if (equals) return asprintf(&arguments->words[at], "--export=%s", list) >= 0;
  arguments->words[at + 1] = list;
  return 1;
}

/* Each returns whether the launcher is to start again. mpirun and mpiexec are links to these. */
static const struct {
  const char* program;
  int (*pass_on)(Arguments* arguments, const Variables* ours);
} launchers[] = {{"orterun", forOpenMpi},
                 {"prterun", forOpenMpi},
                 {"prte", forOpenMpi},
                 {"mpiexec.hydra", forHydra},
                 {"srun", forSlurm}};

static void restart(const char* program, int launcher, int count, char** given) {
  char pid[16];
  snprintf(pid, sizeof pid, "%d", (int)getpid());
  const char* restarted = getenv(RESTARTED_VARIABLE);
  const int is_again = restarted && strcmp(restarted, pid) == 0;
  unsetenv(RESTARTED_VARIABLE);
  if (is_again) return;
  static Variables ours;
  ours = ourVariables();
  const size_t room = (size_t)count * (1 + 3 * (size_t)ours.count) + 1;
  Arguments arguments = {.given = given, .words = calloc(room, sizeof(char*))};
  if (arguments.words && launchers[launcher].pass_on(&arguments, &ours) &&
      setenv(RESTARTED_VARIABLE, pid, 1) == 0) {
    execv(program, arguments.words);
  }
  free(arguments.words);
}

/* glibc gives a constructor the arguments of main. */
__attribute__((constructor)) static void passVariablesOn(int count, char** given) {
  char program[PATH_MAX] = "";
  if (!getenv("SUNTIMER_RUN_DIR") || count < 2) return;
  const int saved = errno;
  const char* slash =
      readlink("/proc/self/exe", program, sizeof program - 1) > 0 ? strrchr(program, '/') : NULL;
  for (int i = 0; slash && i < (int)(sizeof launchers / sizeof *launchers); i++) {
    if (strcmp(slash + 1, launchers[i].program) == 0) restart(program, i, count, given);
  }
  errno = saved;
}
