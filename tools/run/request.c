/* Reads the options of `run`, and refuses before the start what would fail after it. */
#include "request.h"

#include <stdlib.h>

#include "choice/name/spec.h"
#include "command.h"
#include "report/formats.h"
#include "write/write.h"

static const char help[] =
    "Usage: suntimer run [OPTION...] -- COMMAND [ARGUMENT...]\n\n"
    "Times the shared SUNDIALS in a command and in all that it starts, prints the report on\n"
    "stderr, and passes on the command's exit status. No shell is involved.\n\n"
    "  -o, --output FILE        also write FILE, in the format of its extension:\n"
    "                           " RUN_EXTENSIONS "\n"
    "  --progress SECONDS       print the simulated time, steps and step size that often\n"
    "  --solver NAME            use this linear solver, such as klu or spgmr+ilu\n"
    "  --save-pattern FILE      write the Jacobian's pattern, in Matrix Market format\n"
    "  --stacks                 sample the stacks, and name the hottest functions\n"
    "  --check-jacobian         hold the program's Jacobian or J*v against its "
    "function\n" LAUNCH_HELP "\n"
    "Example:\n"
    "  suntimer run -- python ignition.py\n"
    "  suntimer run --solver klu -o run.json -- ./model input.dat\n";

static int checkWritable(const char* path) {
  sunTimerFile file;
  if (checkWritten(path, sunTimerFileOpen(&file, path))) return EXIT_USAGE;
  sunTimerFileClose(&file, SUNTIMER_ERR_ARGUMENT); /* discards it */
  return EXIT_OK;
}

/* The program may change its folder. */
static int readPatternPath(const char* path, Request* request) {
  if (!*path) return complain("--save-pattern needs the name of a file");
  char* current = *path == '/' ? NULL : realpath(".", NULL);
  free(request->pattern);
  request->pattern = formatted("%s%s%s", current ? current : "", current ? "/" : "", path);
  free(current);
  return checkWritable(path);
}

static int readSolver(const char* name, Request* request) {
  sunTimerSpec spec;
  char why[CHOICE_MESSAGE_SIZE];
  if (request->solver) return complain("run takes one --solver; 'suntimer sweep' tries several");
  if (sunTimerSpecParse(name, &spec, why) != 0) return complain("--solver %s: %s", name, why);
  request->solver = name;
  return EXIT_OK;
}

static int readProgress(const char* text, Request* request) {
  static const double least = 0.01;
  if (parseNumber(text, "s", &request->progress) && request->progress >= least) return EXIT_OK;
  return complain("--progress takes seconds from %g, such as 5, not '%s'", least, text);
}

static int readOption(int letter, Request* request) {
  switch (letter) {
  case 'o':
    request->outputs[request->output_count++] = optarg;
    return checkRunFormat(optarg) ? EXIT_USAGE : checkWritable(optarg);
  case 's': return readSolver(optarg, request);
  case 'p': return readPatternPath(optarg, request);
  case 'g': return readProgress(optarg, request);
  case 'j': request->check_jacobian = 1; return EXIT_OK;
  case 'k': request->stacks = 1; return EXIT_OK;
  default: return readLaunchOption(letter, optarg, &request->launching);
  }
}

int readRequest(Request* request, int argc, char** argv) {
  static const struct option options[] = {{"output", required_argument, NULL, 'o'},
                                          {"solver", required_argument, NULL, 's'},
                                          {"save-pattern", required_argument, NULL, 'p'},
                                          {"check-jacobian", no_argument, NULL, 'j'},
                                          {"progress", required_argument, NULL, 'g'},
                                          {"stacks", no_argument, NULL, 'k'},
                                          LAUNCH_OPTIONS,
                                          {"help", no_argument, NULL, 'h'},
                                          {0}};
  *request = (Request){.outputs = need(calloc((size_t)argc, sizeof(char*)))};
  for (int letter; (letter = nextOption(argc, argv, "+:o:h", options)) != -1;) {
    if (letter == 'h') return giveHelp(help);
    if (readOption(letter, request)) return EXIT_USAGE;
  }
  if (optind == argc) return complain("run needs a command; see 'suntimer run --help'");
  request->command = argv + optind;
  return EXIT_OK;
}

void freeRequest(Request* request) {
  free(request->outputs);
  free(request->pattern);
}
