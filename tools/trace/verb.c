/* The verb `trace`. */
#include <stdlib.h>
#include <string.h>

#include "command.h"
#include "trace.h"
#include "write/write.h"

static const char help[] =
    "Usage: suntimer trace [TRACE] [-o FILE]\n\n"
    "Prints the blocks of statements that a program ran, in order. Compile it with\n"
    "-g -fsanitize-coverage=trace-pc, link it with -lsuntimer_trace, and run it first. Each\n"
    "execution appends to the file TRACE, by default " TRACE_DEFAULT_PATH ".\n\n"
    "  -o, --output FILE  write FILE, a .txt file, instead of printing\n\n"
    "The program reads these variables:\n"
    "  SUNTIMER_STATEMENTS        the trace file\n"
    "  SUNTIMER_STATEMENTS_FIRST  trace only so many executions of each block\n"
    "  SUNTIMER_STATEMENTS_MB     the file's size cap, by default 64\n\n"
    "Example:\n"
    "  SUNTIMER_STATEMENTS_FIRST=2 ./model\n"
    "  suntimer trace | less\n";

static int writeTrace(Trace* trace, const char* path, const char* output) {
  sunTimerFile file = {.stream = stdout};
  if (output && checkWritten(output, sunTimerFileOpen(&file, output))) return EXIT_USAGE;
  Printed printed = printTrace(trace, file.stream);
  int status = EXIT_OK;
  if (printed.stale) {
    const Module* stale = trace->modules;
    while (!stale->stale) stale++;
    complain("%s: %d execution%s left out, as %s was built again or removed since; remove the "
             "trace and run the program again",
             path, printed.stale, printed.stale == 1 ? " is" : "s are", shortPath(stale->path));
    if (!printed.shown) status = EXIT_USAGE;
  }
  if (!output) return status;
  int written = sunTimerFileClose(&file, status ? SUNTIMER_ERR_ARGUMENT : SUNTIMER_SUCCESS);
  return status ? status : checkWritten(output, written);
}

int verbTrace(int argc, char** argv) {
  static const struct option options[] = {
      {"output", required_argument, NULL, 'o'}, {"help", no_argument, NULL, 'h'}, {0}};
  const char* output = NULL;
  for (int letter; (letter = nextOption(argc, argv, ":o:h", options)) != -1;) {
    if (letter == 'h') return giveHelp(help);
    if (letter != 'o') return EXIT_USAGE;
    if (output) return complain("trace writes one file; give -o once");
    output = optarg;
  }
  if (argc - optind > 1) return complain("trace takes one file; see 'suntimer trace --help'");
  if (output && !sunTimerHasExtension(output, ".txt")) {
    return complain("%s: unknown format; end the name in .txt", output);
  }
  const char* path = optind < argc ? argv[optind] : getenv("SUNTIMER_STATEMENTS");
  if (!path || !*path) path = TRACE_DEFAULT_PATH;

  Bytes bytes;
  int error = mapFile(path, &bytes);
  if (error) {
    return complain("%s: %s; a program writes its trace when it is built with -g "
                    "-fsanitize-coverage=trace-pc and linked with -lsuntimer_trace",
                    path, strerror(error));
  }
  Trace trace;
  const char* fault = parseTrace(bytes.data, bytes.size, &trace);
  int status = fault ? complain("%s: %s", path, fault) : locateBlocks(&trace);
  if (!status) status = writeTrace(&trace, path, output);
  freeTrace(&trace);
  unmapFile(&bytes);
  return status;
}
