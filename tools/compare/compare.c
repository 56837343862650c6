/* The verb `compare`. */
#include <math.h>

#include "command.h"
#include "compare/analysis/analysis.h"
#include "compare/formats/formats.h"
#include "write/formats.h"
#include "write/write.h"

#define FORMATS(FIRST, NEXT, LAST)                                                                 \
  FIRST(".txt", writeComparisonText)                                                               \
  NEXT(".md", writeComparisonMarkdown)                                                             \
  NEXT(".csv", writeComparisonCsv)                                                                 \
  NEXT(".json", writeComparisonJson)                                                               \
  LAST(".html", writeComparisonHtml)
#define EXTENSIONS SUNTIMER_EXTENSIONS(FORMATS)

static const char help[] =
    "Usage: suntimer compare A B... [-o FILE]... [--by WHAT] [--fail-slower PERCENT]\n\n"
    "Says which configuration is the fastest, how sure that is, and which timers make the\n"
    "difference. Each argument is a run file, a folder of repeats, or a sweep's folder.\n"
    "The first is the baseline. It takes 4 runs of each to tell a difference from noise.\n\n"
    "  -o, --output FILE        write FILE, and print only the ranking and the verdict; its\n"
    "                           extension gives the format: " EXTENSIONS "\n"
    "  --by wall|solver|TIMER   rank by wall time, by the time in the solver or by one timer\n"
    "  --fail-slower PERCENT    exit with 1 if any failed or is slower than the baseline by more\n"
    "  --allow-solver-failures  let a run count though a solver returned a failure flag\n\n"
    "Example:\n"
    "  suntimer compare runs/* -o comparison.html\n"
    "  suntimer compare before after --fail-slower 5\n";

typedef int (*ComparisonWriter)(const Comparison* comparison, FILE* stream);

static ComparisonWriter writerFor(const char* path) {
  static const struct {
    const char* extension;
    ComparisonWriter writer;
  } formats[] = {SUNTIMER_ROWS(FORMATS)};
  for (size_t i = 0; i < sizeof formats / sizeof *formats; i++) {
    if (sunTimerHasExtension(path, formats[i].extension)) return formats[i].writer;
  }
  return NULL;
}

static int writeFile(const Comparison* comparison, const char* path) {
  sunTimerFile file;
  int status = sunTimerFileOpen(&file, path);
  if (!status) status = sunTimerFileClose(&file, writerFor(path)(comparison, file.stream));
  return checkWritten(path, status);
}

/* A comparison written over a run file would lose that run, and one written as JSON into a folder
 * that was read would be taken for a run the next time. */
static int checkOutputs(const char* source, const char* const* outputs, int output_count) {
  for (int i = 0; i < output_count; i++) {
    if (wouldJoinOrReplace(source, outputs[i]))
      return complain("%s: that is where the runs of %s are; write the comparison elsewhere",
                      outputs[i], source);
  }
  return EXIT_OK;
}

static int compare(const Runs* runs, double gate, const char* const* outputs, int output_count) {
  int status = EXIT_OK;
  if (runs->count < 2 && !runs->tuning.command)
    return complain(
        "compare needs at least two run files or folders; see 'suntimer compare --help'");
  for (int i = 0; i < runs->count; i++) {
    if (checkOutputs(runs->configurations[i].path, outputs, output_count)) return EXIT_USAGE;
  }
  Comparison comparison = analyse(runs, gate);
  for (int i = 0; i < output_count && !status; i++) status = writeFile(&comparison, outputs[i]);
  if (!status) (output_count ? writeComparisonOutcome : writeComparisonText)(&comparison, stdout);
  if (!status && (comparison.gate_failed || comparison.fastest < 0)) status = EXIT_FAILED;
  freeComparison(&comparison);
  return status;
}

int verbCompare(int argc, char** argv) {
  static const struct option options[] = {{"output", required_argument, NULL, 'o'},
                                          {"by", required_argument, NULL, 'b'},
                                          {"fail-slower", required_argument, NULL, 'f'},
                                          {"allow-solver-failures", no_argument, NULL, 'a'},
                                          {"help", no_argument, NULL, 'h'},
                                          {0}};
  const char* outputs[argc];
  int output_count = 0;
  double gate = NAN;
  Runs runs = {0};
  for (int letter; (letter = nextOption(argc, argv, ":o:h", options)) != -1;) {
    switch (letter) {
    case 'o':
      if (!writerFor(optarg))
        return complain("%s: unknown format; end the name in " EXTENSIONS, optarg);
      outputs[output_count++] = optarg;
      break;
    case 'b':
      if (parseMeasure(optarg, &runs.by)) return EXIT_USAGE;
      break;
    case 'f':
      if (!parseNumber(optarg, "%", &gate) || gate < 0)
        return complain("--fail-slower takes a percentage such as 5 or 2.5, not '%s'", optarg);
      break;
    case 'a': runs.allow_solver_failures = 1; break;
    case 'h': return giveHelp(help);
    default: return EXIT_USAGE;
    }
  }
  int status = argc - optind == 1 ? loadTuning(&runs, argv[optind]) : EXIT_OK;
  if (!status) status = loadRuns(&runs, argv + optind, argc - optind);
  for (int i = optind; i < argc && !status; i++)
    status = checkOutputs(argv[i], outputs, output_count);
  if (!status) status = compare(&runs, gate, outputs, output_count);
  freeRuns(&runs);
  return status;
}
