/* The file is hidden, so that it is never taken for a run. */
#include "tuning.h"

#include <jansson.h>
#include <stdlib.h>
#include <unistd.h>

#include "command.h"
#include "folder.h"
#include "profile/utf8.h"

#define TUNING_FILE ".tune.json"

/* Leaves the member out for NULL. */
static void setText(json_t* root, const char* key, const char* text) {
  if (!text) return;
  char* valid = need(sunTimerValidUtf8(text));
  json_object_set_new(root, key, need(json_string(valid)));
  free(valid);
}

int writeTuning(const char* folder, const Tuning* tuning) {
  json_t* root = need(json_object());
  setText(root, "command", tuning->command);
  setText(root, "by", tuning->by);
  json_object_set_new(root, "allow_solver_failures", json_boolean(tuning->allow_solver_failures));
  setText(root, "why_keep", tuning->why_keep);
  json_object_set_new(root, "untried", json_integer(tuning->untried));
  setText(root, "own_trouble", tuning->own_trouble);
  setText(root, "rescuer", tuning->rescuer);
  setText(root, "pruned", tuning->pruned);
  setText(root, "parts", tuning->parts);
  setText(root, "remarks", tuning->remarks);
  char* text = need(json_dumps(root, JSON_INDENT(1)));
  const int status = saveText(PATH("%s/" TUNING_FILE, folder), text);
  free(text);
  json_decref(root);
  return status;
}

int readTuning(const char* folder, Tuning* tuning) {
  const char* path = PATH("%s/" TUNING_FILE, folder);
  if (access(path, F_OK) != 0) return EXIT_OK;
  json_error_t error;
  json_t* root = tuning->file = json_load_file(path, 0, &error);
  if (!root ||
      json_unpack_ex(root, &error, 0, "{ss ss sb ss si}", "command", &tuning->command, "by",
                     &tuning->by, "allow_solver_failures", &tuning->allow_solver_failures,
                     "why_keep", &tuning->why_keep, "untried", &tuning->untried))
    return complain("%s: %s", path, error.text);
  tuning->own_trouble = json_string_value(json_object_get(root, "own_trouble"));
  tuning->rescuer = json_string_value(json_object_get(root, "rescuer"));
  tuning->pruned = json_string_value(json_object_get(root, "pruned"));
  tuning->parts = json_string_value(json_object_get(root, "parts"));
  tuning->remarks = json_string_value(json_object_get(root, "remarks"));
  return EXIT_OK;
}

void freeTuning(Tuning* tuning) {
  json_decref(tuning->file);
  *tuning = (Tuning){0};
}
