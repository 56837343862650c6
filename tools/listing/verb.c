/* The verb `listing`. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "command.h"
#include "folder.h"
#include "libraries.h"
#include "listing.h"
#include "write/write.h"

static const char help[] =
    "Usage: suntimer listing PROGRAM [SOURCE...] [--run RUN] [-o FILE]...\n\n"
    "Prints the program's sources, or the named ones, with how often each statement ran. Build\n"
    "it with --coverage (GCC) or -fprofile-instr-generate -fcoverage-mapping (Clang), and run it\n"
    "first. Its counts are found beside it and in the current folder.\n\n"
    "  --run RUN          add the timers of this run file\n"
    "  -o, --output FILE  write FILE, a .txt or an .html file, instead of printing\n\n"
    "Example:\n"
    "  gcc --coverage model.c -o model && ./model\n"
    "  suntimer listing ./model -o listing.html\n";

/* Reads the counts of the program, and of the libraries that it links but for the system's. */
static int readCounts(Listing* listing) {
  char* program = realpath(listing->program, NULL);
  int error = errno;
  if (!program) program = findProgram(listing->program);
  if (!program) return complain("%s: %s", listing->program, strerror(error));
  Texts libraries = librariesOf(program);
  Binary* binaries = need(calloc((size_t)libraries.count + 1, sizeof *binaries));
  int count = 1, found = 0;
  binaries[0].path = program;
  error = mapFile(program, &binaries[0].bytes);
  for (int i = 0; i < libraries.count; i++) {
    char* path = binaries[count].path = libraries.items[i];
    if (!isSystemPath(path) && !mapFile(path, &binaries[count].bytes)) count++;
  }

  int status = error ? complain("%s: %s", listing->program, strerror(error)) : EXIT_OK;
  if (!status) status = readLlvmCounts(listing, binaries, count, &found);
  if (!status) status = readGcovCounts(listing, binaries, count, &found);
  if (!status && !found) {
    status = complain("%s is not a program with counters; compile and link it with --coverage "
                      "(GCC) or -fprofile-instr-generate -fcoverage-mapping (Clang)",
                      listing->program);
  }
  for (int i = 0; i < count; i++) unmapFile(&binaries[i].bytes);
  free(binaries);
  free(program);
  freeList(libraries.items);
  return status;
}

static int writeListing(const Listing* listing, const char* path) {
  sunTimerFile file = {.stream = stdout};
  if (path && checkWritten(path, sunTimerFileOpen(&file, path))) return EXIT_USAGE;
  if (path && sunTimerHasExtension(path, ".html")) {
    writeListingHtml(listing, file.stream);
  } else {
    writeListingText(listing, file.stream);
  }
  return path ? checkWritten(path, sunTimerFileClose(&file, SUNTIMER_SUCCESS)) : EXIT_OK;
}

int verbListing(int argc, char** argv) {
  static const struct option options[] = {{"output", required_argument, NULL, 'o'},
                                          {"run", required_argument, NULL, 'r'},
                                          {"help", no_argument, NULL, 'h'},
                                          {0}};
  const char *outputs[argc], *run_path = NULL;
  int output_count = 0;
  for (int letter; (letter = nextOption(argc, argv, ":o:h", options)) != -1;) {
    if (letter == 'h') return giveHelp(help);
    if (letter == '?') return EXIT_USAGE;
    if (letter == 'o' && !sunTimerHasExtension(optarg, ".txt") &&
        !sunTimerHasExtension(optarg, ".html")) {
      return complain("%s: unknown format; end the name in .txt or .html", optarg);
    }
    *(letter == 'o' ? &outputs[output_count++] : &run_path) = optarg;
  }
  if (optind == argc) return complain("listing needs a program; see 'suntimer listing --help'");
  sunTimerProfile* run = run_path ? readRun(run_path) : NULL;
  if (run_path && !run) return EXIT_USAGE;

  Listing listing = {.program = argv[optind], .run = run};
  int status = EXIT_OK;
  for (int i = optind + 1; i < argc && !status; i++) {
    char* real = realpath(argv[i], NULL);
    if (real) {
      addText(&listing.wanted, real);
    } else {
      status = complain("%s: %s", argv[i], strerror(errno));
    }
  }
  if (!status) status = readCounts(&listing);
  if (!status) status = finishListing(&listing);
  if (!status && !output_count) status = writeListing(&listing, NULL);
  for (int i = 0; i < output_count && !status; i++) status = writeListing(&listing, outputs[i]);
  freeListing(&listing);
  sunTimerProfileFree(run);
  return status;
}
