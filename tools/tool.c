/* Runs the tools of a compiler or of the system, with no shell, and keeps what they print. */
#include "tool.h"

#include <errno.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "command.h"
#include "environment.h"
#include "folder.h"

/* The content of a file, which is then closed, as a string. */
static char* take(FILE* file, size_t* size) {
  long length = file && !fseek(file, 0, SEEK_END) ? ftell(file) : 0;
  char* text = need(malloc(length > 0 ? (size_t)length + 1 : 1));
  *size = length > 0 && !fseek(file, 0, SEEK_SET) ? fread(text, 1, (size_t)length, file) : 0;
  text[*size] = '\0';
  if (file) fclose(file);
  return text;
}

static int spawnAndWait(Tool* tool, FILE* output, FILE* errors) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  if (tool->input) {
    rewind(tool->input);
    posix_spawn_file_actions_adddup2(&actions, fileno(tool->input), STDIN_FILENO);
  }
  posix_spawn_file_actions_adddup2(&actions, fileno(output), STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, fileno(errors), STDERR_FILENO);
  const Texts environment = copyEnvironment(tool->settings);
  pid_t pid;
  int status = 0;
  int error = posix_spawnp(&pid, tool->argv[0], &actions, NULL, (char* const*)tool->argv,
                           environment.items);
  while (!error && waitpid(pid, &status, 0) < 0 && errno == EINTR) continue;
  tool->failed = error || status;
  freeList(environment.items);
  posix_spawn_file_actions_destroy(&actions);
  return error;
}

int runTool(Tool* tool) {
  FILE *output = tmpfile(), *errors = tmpfile();
  int error = output && errors ? spawnAndWait(tool, output, errors) : errno;
  size_t size;
  tool->output = take(output, &tool->output_size);
  tool->errors = take(errors, &size);
  return error;
}

void freeTool(Tool* tool) {
  free(tool->output);
  free(tool->errors);
}

int runNamedTool(Tool* tool, const char** argv, const char* variable, const char* package) {
  static const char* const untranslated[] = {"LC_ALL=C", NULL};
  const char* name = getenv(variable);
  if (name && *name) argv[0] = name;
  tool->argv = argv;
  tool->settings = untranslated;
  int error = runTool(tool);
  if (!error) return EXIT_OK;
  return complain("cannot start %s: %s; install the package %s, or name the tool in %s", argv[0],
                  strerror(error), package, variable);
}

int complainOfTool(const Tool* tool, const char* advice) {
  const char* cause = *tool->errors ? tool->errors : "it gave no usable result";
  return complain("%s: %.*s; %s", tool->argv[0], (int)strcspn(cause, "\n"), cause, advice);
}

char* makeScratch(void) {
  const char* root = getenv("TMPDIR");
  return makeTemporaryFolder(root && *root == '/' && isFolder(root) ? root : "/tmp", "suntimer");
}
