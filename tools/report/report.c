/* The verb `report`. */
#include <stdio.h>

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
  static const struct option options[] = {
      {"output", required_argument, NULL, 'o'}, {"help", no_argument, NULL, 'h'}, {0}};
  const char* outputs[argc];
  int output_count = 0;
  for (int letter; (letter = nextOption(argc, argv, ":o:h", options)) != -1;) {
    if (letter == 'h') return fputs(help, stdout) < 0;
    if (letter != 'o' || checkRunFormat(optarg)) return EXIT_USAGE;
    outputs[output_count++] = optarg;
  }
  if (optind == argc) return complain("report needs a run file; see 'suntimer report --help'");
  if (argc - optind > 1)
    return complain("report takes one run file; 'suntimer merge' joins several, and 'suntimer "
                    "compare' compares them");

  sunTimerProfile* profile = readRun(argv[optind]);
  if (!profile) return EXIT_USAGE;
  int status = output_count ? EXIT_OK : writeRun(profile, NULL);
  for (int i = 0; i < output_count && !status; i++) status = writeRun(profile, outputs[i]);
  sunTimerProfileFree(profile);
  return status;
}
