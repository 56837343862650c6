/* Reads --probes and --shared-folder. */
#include "options.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "command.h"
#include "folder.h"

static const char* const names[] = {
    [PROBES_AUTO] = "auto", [PROBES_PATCHED] = "patched", [PROBES_PRELOADED] = "preloaded"};

const char* probesName(Probes probes) { return names[probes]; }

static int readProbes(const char* value, Probes* probes) {
  char word[16] = "", excess = 0;
  const int is_one_word = sscanf(value, "%15s %c", word, &excess) == 1;
  for (size_t i = 0; is_one_word && i < sizeof names / sizeof *names; i++) {
    if (strcasecmp(word, names[i]) != 0) continue;
    *probes = (Probes)i;
    return EXIT_OK;
  }
  return complain("--probes takes auto, patched or preloaded, not '%s'", value);
}

int readLaunchOption(int letter, const char* value, LaunchOptions* options) {
  if (letter == OPTION_PROBES) return readProbes(value, &options->probes);
  if (letter != OPTION_SHARED_FOLDER) return EXIT_USAGE;
  if (access(value, W_OK) != 0) return complain("--shared-folder %s: %s", value, strerror(errno));
  if (!isFolder(value)) return complain("--shared-folder %s: %s", value, strerror(ENOTDIR));
  options->shared_folder = value;
  return EXIT_OK;
}
