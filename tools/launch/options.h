/* The options that every verb takes which starts the user's command. */
#ifndef SUNTIMER_LAUNCH_OPTIONS_H
#define SUNTIMER_LAUNCH_OPTIONS_H

#include <getopt.h>

typedef enum { PROBES_AUTO, PROBES_PATCHED, PROBES_PRELOADED } Probes;

/* All zero is the default. */
typedef struct {
  Probes probes;
  const char* shared_folder; /* where the processes leave their results; or NULL */
} LaunchOptions;

enum { OPTION_PROBES = 0x200, OPTION_SHARED_FOLDER };

/* For a verb's table of options, and for its help. */
/* clang-format off */
#define LAUNCH_OPTIONS                                \
  {"probes", required_argument, NULL, OPTION_PROBES}, \
  {"shared-folder", required_argument, NULL, OPTION_SHARED_FOLDER}
/* clang-format on */
#define LAUNCH_HELP                                                                                \
  "  --probes KIND            patched refuses a SUNDIALS that is not instrumented (auto)\n"        \
  "  --shared-folder DIR      collect the results in DIR, which ranks on other hosts can see\n"

/* Takes one of them, and returns the exit status. For any other letter, such as the '?' that
 * follows a complaint, that is EXIT_USAGE. */
int readLaunchOption(int letter, const char* value, LaunchOptions* options);

const char* probesName(Probes probes);

#endif
