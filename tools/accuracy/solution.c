/* Reads the files of a run's solves. */
#include "solution.h"

#include <stdio.h>
#include <stdlib.h>

#include "command.h"
#include "folder.h"

/* NULL for a file that its process did not live to set up. */
static SolutionHeader* readSolve(const char* path) {
  FILE* stream = fopen(path, "rb");
  if (!stream) return NULL;
  SolutionHeader header, *solve = NULL;
  if (fread(&header, sizeof header, 1, stream) == 1 && header.is_ready &&
      header.component_count > 0 && header.component_count <= SOLUTION_MAX_COMPONENTS) {
    solve = need(malloc(solutionFileSize(&header)));
    *solve = header;
    if (fread(solve + 1, solutionFileSize(&header) - sizeof header, 1, stream) != 1) {
      free(solve);
      solve = NULL;
    }
  }
  fclose(stream);
  return solve;
}

static void addSolve(Solution* solution, SolutionHeader* solve) {
  if (solve->complete_below < solution->complete_below)
    solution->complete_below = solve->complete_below;
  if (solve->is_concurrent) solution->is_sequential = 0;
  for (int i = 0; i < solution->solve_count; i++) {
    const SolutionHeader* other = solution->solves[i];
    if (other->rank == solve->rank && other->process != solve->process) solution->is_sequential = 0;
  }
  solution->solves[solution->solve_count++] = solve;
}

Solution readSolution(const char* folder) {
  Solution solution = {.solves = need(calloc(MAX_SOLVES, sizeof(SolutionHeader*))),
                       .complete_below = UINT64_MAX,
                       .is_sequential = 1};
  /* A file's name begins with its `start`, so the smallest come first. */
  char** paths = listFolder(folder);
  for (char** path = paths; path && *path; path++) {
    if (solution.solve_count < MAX_SOLVES) {
      SolutionHeader* solve = readSolve(*path);
      if (solve) addSolve(&solution, solve);
    } else if (solution.solves[MAX_SOLVES - 1]->start < solution.complete_below) {
      solution.complete_below = solution.solves[MAX_SOLVES - 1]->start;
    }
  }
  freeList(paths);
  return solution;
}

void freeSolution(Solution* solution) {
  for (int i = 0; i < solution->solve_count; i++) free(solution->solves[i]);
  free(solution->solves);
  *solution = (Solution){0};
}
