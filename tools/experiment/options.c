/* Reads the options that `sweep` and `tune` share. */
#include "options.h"

#include "command.h"
#include "folder.h"

static int readAccuracy(double* accepted) {
  if (!parseNumber(optarg, "", accepted))
    *accepted = parseNumber(optarg, "%", accepted) ? *accepted / 100 : 0;
  if (*accepted > 0 && *accepted < 1) return EXIT_OK;
  return complain("--accuracy takes a relative error between 0 and 1, such as 1e-3, not '%s'",
                  optarg);
}

int readExperimentOption(int letter, Experiment* experiment) {
  switch (letter) {
  case 'o': experiment->folder = optarg; return EXIT_OK;
  case 'b': return parseMeasure(optarg, &experiment->by);
  case 'q':
    experiment->requirements = need(
        sunTimerGrow(experiment->requirements, experiment->requirement_count, sizeof(Requirement)));
    return readRequirement(optarg, &experiment->requirements[experiment->requirement_count++]);
  case 'R': return addResultPattern(&experiment->demands.patterns, optarg);
  case 'A': return readAccuracy(&experiment->demands.accepted_error);
  case 'a': experiment->allow_solver_failures = 1; return EXIT_OK;
  case 'P':
    if (!isFolder(optarg))
      return complain("--private takes a folder that exists, not '%s'", optarg);
    addPath(&experiment->private_folders, optarg);
    return EXIT_OK;
  case 'I': experiment->in_place = 1; return EXIT_OK;
  default: return readLaunchOption(letter, optarg, &experiment->launching);
  }
}
