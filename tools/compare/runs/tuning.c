/* The file is hidden, so that it is never taken for a run. */
#include "tuning.h"

#include <jansson.h>
#include <stddef.h>
#include <stdlib.h>
#include <unistd.h>

#include "command.h"
#include "write/write.h"

#define TUNING_FILE ".tune.json"
#define MEMBERS "{ss ss sb ss si}"

/* The texts that a record may lack. */
static const struct {
  const char* key;
  size_t member;
} optional_texts[] = {{"own_trouble", offsetof(Tuning, own_trouble)},
                      {"rescuer", offsetof(Tuning, rescuer)},
                      {"pruned", offsetof(Tuning, pruned)},
                      {"parts", offsetof(Tuning, parts)},
                      {"remarks", offsetof(Tuning, remarks)}};
enum { OPTIONAL_COUNT = sizeof optional_texts / sizeof *optional_texts };

static char** optionalText(const Tuning* tuning, int index) {
  return (char**)((const char*)tuning + optional_texts[index].member);
}

int writeTuning(const char* folder, const Tuning* tuning) {
  json_t* root = need(json_pack(MEMBERS, "command", tuning->command, "by", tuning->by,
                                "allow_solver_failures", tuning->allow_solver_failures, "why_keep",
                                tuning->why_keep, "untried", tuning->untried));
  for (int i = 0; i < OPTIONAL_COUNT; i++) {
    const char* text = *optionalText(tuning, i);
    if (text) json_object_set_new(root, optional_texts[i].key, need(json_string(text)));
  }
  char* path = formatted("%s/" TUNING_FILE, folder);
  sunTimerFile file;
  int status = sunTimerFileOpen(&file, path);
  if (!status) {
    const int failed = json_dumpf(root, file.stream, JSON_INDENT(1));
    status = sunTimerFileClose(&file, failed ? SUNTIMER_ERR_WRITE : SUNTIMER_SUCCESS);
  }
  status = checkWritten(path, status);
  free(path);
  json_decref(root);
  return status;
}

static int readFile(const char* path, Tuning* tuning) {
  json_error_t error;
  const char *command = NULL, *by = NULL, *why_keep = NULL;
  json_t* root = json_load_file(path, 0, &error);
  const int failed =
      !root || json_unpack_ex(root, &error, 0, MEMBERS, "command", &command, "by", &by,
                              "allow_solver_failures", &tuning->allow_solver_failures, "why_keep",
                              &why_keep, "untried", &tuning->untried);
  if (!failed) {
    tuning->command = formatted("%s", command);
    tuning->by = formatted("%s", by);
    tuning->why_keep = formatted("%s", why_keep);
  }
  for (int i = 0; i < OPTIONAL_COUNT && !failed; i++) {
    const char* text = json_string_value(json_object_get(root, optional_texts[i].key));
    if (text) *optionalText(tuning, i) = formatted("%s", text);
  }
  json_decref(root);
  return failed ? complain("%s: %s", path, error.text) : EXIT_OK;
}

int readTuning(const char* folder, Tuning* tuning) {
  char* path = formatted("%s/" TUNING_FILE, folder);
  const int status = access(path, F_OK) == 0 ? readFile(path, tuning) : EXIT_OK;
  free(path);
  return status;
}

void freeTuning(Tuning* tuning) {
  free(tuning->command);
  free(tuning->by);
  free(tuning->why_keep);
  for (int i = 0; i < OPTIONAL_COUNT; i++) free(*optionalText(tuning, i));
  *tuning = (Tuning){0};
}
