/* The verb `report`, and the formats in which the command writes a profile. */
#include "report.h"

#include "command.h"
#include "html/report_page.h"

static const char help[] =
    "Usage: suntimer report RUN [-o FILE]...\n\n"
    "Shows where the time of a run went. RUN is a run file, as written by 'suntimer run -o'\n"
    "or by a program started with SUNTIMER_OUTPUT=run.json.\n\n"
    "  -o, --output FILE  write FILE instead of printing; its extension gives the format:\n"
    "                     .txt, .csv, .json, .html or .cubex\n\n"
    "Example:\n"
    "  suntimer report run.json -o run.html\n";

static sunTimerWriter writerFor(const char* path) {
  if (sunTimerHasExtension(path, ".csv")) return writeReportCsv;
  if (sunTimerHasExtension(path, ".html")) return writeReportHtml;
  return sunTimerWriterFor(path);
}

int checkRunFormat(const char* path) {
  if (!path || writerFor(path)) return EXIT_OK;
  return complain("%s: unknown format; end the name in .txt, .csv, .json, .html or .cubex", path);
}

int writeRun(const sunTimerProfile* profile, const char* path) {
  if (!path) return checkWritten("standard output", sunTimerWriterFor(".txt")(profile, stdout));
  if (checkRunFormat(path)) return EXIT_USAGE;
  return checkWritten(path, sunTimerWriteFile(profile, writerFor(path), path));
}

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
