/* Writes a profile in the format that a path asks for. */
#include "formats.h"

#include <stdlib.h>

#include "command.h"
#include "folder.h"
#include "html/report_page.h"
#include "read/read.h"
#include "report_csv.h"

static sunTimerWriter writerFor(const char* path) {
  static const struct {
    const char* extension;
    sunTimerWriter writer;
  } formats[] = {SUNTIMER_ROWS(RUN_FORMATS)};
  for (size_t i = 0; i < sizeof formats / sizeof *formats; i++) {
    if (sunTimerHasExtension(path, formats[i].extension)) return formats[i].writer;
  }
  return NULL;
}

int checkRunFormat(const char* path) {
  if (writerFor(path)) return EXIT_OK;
  return complain("%s: unknown format; end the name in " RUN_EXTENSIONS, path);
}

/* A sum of run files may pass any of the reader's limits, so the reader itself is asked. */
static int writeRunFile(const sunTimerProfile* profile, const char* path) {
  char *bytes = NULL, *error = NULL;
  size_t size = 0;
  FILE* memory = need(open_memstream(&bytes, &size));
  int status = sunTimerWriteJson(profile, memory);
  const int failed = ferror(memory);
  if (fclose(memory) != 0 || failed) status = SUNTIMER_ERR_MEMORY;
  if (!status) sunTimerProfileFree(parseRun(bytes, size, &error));
  status = error ? complain("%s: not written, since it could not be read again: %s", path, error)
                 : checkWritten(path, status);
  if (!status) status = saveText(path, bytes);
  free(error);
  free(bytes);
  return status;
}

int writeRun(const sunTimerProfile* profile, const char* path) {
  if (writerFor(path) == sunTimerWriteJson) return writeRunFile(profile, path);
  return checkWritten(path, sunTimerWriteFile(profile, writerFor(path), path));
}

int readOutputs(int argc, char** argv, const char* help, const char** outputs) {
  static const struct option options[] = {
      {"output", required_argument, NULL, 'o'}, {"help", no_argument, NULL, 'h'}, {0}};
  for (int letter; (letter = nextOption(argc, argv, ":o:h", options)) != -1;) {
    if (letter == 'h') return giveHelp(help);
    if (letter != 'o' || checkRunFormat(optarg)) return EXIT_USAGE;
    *outputs++ = optarg;
  }
  *outputs = NULL;
  return EXIT_OK;
}

int writeOutputs(const sunTimerProfile* profile, const char* const* outputs) {
  if (!*outputs) return checkWritten("standard output", sunTimerWriteText(profile, stdout));
  for (; *outputs; outputs++) {
    if (writeRun(profile, *outputs)) return EXIT_USAGE;
  }
  return EXIT_OK;
}
