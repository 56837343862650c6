/* From a path to bytes, to JSON, to a profile. */
#include "read.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "command.h"
#include "members.h"

enum { MAX_MEBIBYTES = 128, MAX_BYTES = MAX_MEBIBYTES << 20 };

static void readProfile(Reader* reader, const json_t* run) {
  const char* format = json_string_value(json_object_get(run, "format"));
  if (!format || strcmp(format, "suntimer-run") != 0) {
    reader->error = formatted("not a run file: its \"format\" is not \"suntimer-run\"");
    return;
  }
  const json_t* version = required(reader, run, "version");
  if (json_number_value(version) > SUNTIMER_FORMAT_VERSION) {
    reader->error = formatted("format version %g is newer than the %d that this suntimer reads; "
                              "use a newer suntimer",
                              json_number_value(version), SUNTIMER_FORMAT_VERSION);
    return;
  }
  if (json_number_value(version) < 1) refuse(reader, "version", "must be a number, such as 1");

  reader->solver_count = (int)json_array_size(json_object_get(run, "solvers"));
  readMembers(reader, run, sunTimerRunMembers, reader->profile);
  if (reader->error) return;
  checkRun(reader, run);
  readTotals(reader, run);
  takeFailuresFromWarnings(reader, run);
}

static char* describeSyntaxError(const char* bytes, size_t size, const json_error_t* error) {
  if (size == 0) return formatted("not a run file: it is empty");
  if (size >= 2 && (memcmp(bytes, "\xff\xfe", 2) == 0 || memcmp(bytes, "\xfe\xff", 2) == 0))
    return formatted("it is in UTF-16; save it as UTF-8");
  if (json_error_code(error) == json_error_invalid_utf8)
    return formatted("line %d is not in UTF-8; save the file as UTF-8", error->line);
  if (json_error_code(error) == json_error_null_character)
    return formatted("broken run file: a text in line %d holds a NUL character", error->line);
  if (json_error_code(error) == json_error_premature_end_of_input)
    return formatted("not a whole run file: the JSON breaks off at line %d", error->line);
  return formatted("not a run file: bad JSON at line %d: %s", error->line, error->text);
}

sunTimerProfile* parseRun(const char* bytes, size_t size, char** error) {
  if (size > MAX_BYTES) {
    *error = formatted("it is larger than the limit of %d MiB for a run file", MAX_MEBIBYTES);
    return NULL;
  }
  if (size >= 3 && memcmp(bytes, "\xef\xbb\xbf", 3) == 0) bytes += 3, size -= 3;
  json_error_t syntax;
  json_t* run = json_loadb(bytes, size, JSON_DECODE_INT_AS_REAL | JSON_REJECT_DUPLICATES, &syntax);
  if (!run) {
    *error = describeSyntaxError(bytes, size, &syntax);
    return NULL;
  }
  Reader reader = {.profile = need(sunTimerProfileCreate())};
  readProfile(&reader, run);
  json_decref(run);
  if (reader.profile->failed) need(NULL);
  *error = reader.error;
  if (!reader.error) return reader.profile;
  sunTimerProfileFree(reader.profile);
  return NULL;
}

/* The profile in a stream, which may be a pipe; or NULL, as for parseRun. */
static sunTimerProfile* readStream(FILE* stream, char** error) {
  struct stat status;
  char* bytes = NULL;
  size_t size = 0;
  if (fstat(fileno(stream), &status) == 0 && status.st_size > MAX_BYTES) size = MAX_BYTES + 1;
  while (size <= MAX_BYTES && !feof(stream) && !ferror(stream)) {
    size_t more = size + 65536;
    bytes = need(realloc(bytes, size + more));
    size += fread(bytes + size, 1, more, stream);
  }
  sunTimerProfile* profile = NULL;
  if (ferror(stream)) {
    *error = formatted("%s", strerror(errno));
  } else {
    profile = parseRun(bytes, size, error);
  }
  free(bytes);
  return profile;
}

sunTimerProfile* loadRun(const char* path, char** error) {
  FILE* stream = fopen(path, "rb");
  if (!stream) {
    *error = formatted("%s", strerror(errno));
    return NULL;
  }
  sunTimerProfile* profile = readStream(stream, error);
  fclose(stream);
  return profile;
}

sunTimerProfile* readRun(const char* path) {
  char* error = NULL;
  sunTimerProfile* profile = loadRun(path, &error);
  if (!profile) complain("%s: %s", path, error);
  free(error);
  return profile;
}
