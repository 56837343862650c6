/* The verb `report`. */
#include "command.h"
#include "formats.h"

static const char help[] =
    "Usage: suntimer report RUN [-o FILE]...\n\n"
    "Shows where the time of a run went. RUN is a run file, as written by 'suntimer run -o'\n"
    "or by a program started with SUNTIMER_OUTPUT=run.json.\n\n"
    "  -o, --output FILE  write FILE instead of printing; its extension gives the format:\n"
    "                     " RUN_EXTENSIONS "\n\n"
    "Example:\n"
    "  suntimer report run.json -o run.html\n";

int verbReport(int argc, char** argv) {
  const char* outputs[argc];
  int status = readOutputs(argc, argv, help, outputs);
  if (status) return status;
  if (optind == argc) return complain("report needs a run file; see 'suntimer report --help'");
  if (argc - optind > 1)
    return complain("report takes one run file; 'suntimer merge' joins several, and 'suntimer "
                    "compare' compares them");

  sunTimerProfile* profile = readRun(argv[optind]);
  if (!profile) return EXIT_USAGE;
  status = writeOutputs(profile, outputs);
  sunTimerProfileFree(profile);
  return status;
}
