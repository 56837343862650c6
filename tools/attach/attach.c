/* The verb `attach`. */
#include <errno.h>
#include <limits.h>
#include <math.h>
#include <signal.h>
#include <stdlib.h>

#include "command.h"
#include "folder.h"
#include "report/formats.h"
#include "sampling.h"
#include "timers.h"

static const char help[] =
    "Usage: suntimer attach PID [-o FILE]...\n\n"
    "Gives the report so far of a process under 'suntimer run', or for the id of that command,\n"
    "of its whole run. Of any other process and its descendants it samples the stacks for\n"
    "3 seconds, and names the hottest functions. The process runs on.\n\n"
    "  -o, --output FILE  write FILE instead of printing; its extension gives the format:\n"
    "                     " RUN_EXTENSIONS "\n\n"
    "Example:\n"
    "  suntimer attach 4711 -o now.html\n";

/* Returns 0 after a complaint. */
static pid_t readProcessId(const char* text) {
  double number = 0;
  if (!parseNumber(text, "", &number) || number < 1 || number > INT_MAX ||
      number != floor(number)) {
    complain("'%s' is not a process id; 'pgrep NAME' finds that of a program", text);
    return 0;
  }
  if (kill((pid_t)number, 0) == 0 || errno != ESRCH) return (pid_t)number;
  complain("there is no process %.0f", number);
  return 0;
}

/* Newly allocated; NULL if the process has none. */
static char* commandOf(pid_t pid) {
  const Texts words = readPieces(PATH("/proc/%d/cmdline", pid), '\0');
  char* line = NULL;
  for (int i = 0; i < words.count; i++) append(&line, "%s%s", i ? " " : "", words.items[i]);
  freeList(words.items);
  return line;
}

int verbAttach(int argc, char** argv) {
  const char* outputs[argc];
  int status = readOutputs(argc, argv, help, outputs);
  if (status) return status;
  if (argc - optind != 1)
    return complain("attach takes one process id; see 'suntimer attach --help'");
  const pid_t pid = readProcessId(argv[optind]);
  if (!pid) return EXIT_USAGE;

  sunTimerProfile* profile = NULL;
  char* command = commandOf(pid); /* now, since the process may end */
  status = readTimers(pid, &profile);
  if (!status && !profile) status = sampleProcess(pid, &profile);
  if (profile && command) sunTimerFactSetText(profile, &profile->meta, "command", command);
  free(command);
  if (!status) status = writeOutputs(profile, outputs);
  sunTimerProfileFree(profile);
  return status;
}
