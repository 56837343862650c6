/* Maps the files of a run's processes, and lists their solves. */
#include "solution.h"

#include <math.h>
#include <stdlib.h>

#include "command.h"
#include "folder.h"

/* A process that outlives its run may link to what lies beyond the mapped size. */
static const void* follow(const SolutionFile* file, SolutionLink link, size_t bytes) {
  return link && link + bytes <= file->bytes.size ? (const char*)file->header + link : NULL;
}

static const StoredSolve* nextSolve(const SolutionFile* file, const StoredSolve* solve) {
  return follow(file, solve ? solve->next : file->header->first_solve, sizeof *solve);
}

const StoredState* nextState(const Solve* solve, const StoredState* state) {
  const SolutionLink link = state ? state->next : solve->stored->first_state;
  const StoredState* next = follow(solve->file, link, sizeof *next);
  if (!next) return NULL;
  return follow(solve->file, link,
                sizeof *next + sizeof(double) * next->width * (1 + next->has_slack));
}

static int compareFiles(const void* first, const void* second) {
  const SolutionHeader* a = ((const SolutionFile*)first)->header;
  const SolutionHeader* b = ((const SolutionFile*)second)->header;
  return a->rank != b->rank ? ORDER(a->rank, b->rank) : ORDER(a->created, b->created);
}

static int compareSolves(const void* first, const void* second) {
  const Solve *a = first, *b = second;
  if (a->file != b->file) return ORDER(a->file, b->file);
  if (a->stored->thread != b->stored->thread) return ORDER(a->stored->thread, b->stored->thread);
  return ORDER(a->stored, b->stored);
}

static void mapFolder(const char* folder, Solution* solution) {
  char** paths = listFolder(folder);
  for (char** path = paths; path && *path; path++) {
    SolutionFile file;
    mapFile(*path, &file.bytes);
    if (file.bytes.size < sizeof *file.header) {
      solution->is_cut_short = 1;
      unmapFile(&file.bytes);
      continue;
    }
    file.header = (const void*)file.bytes.data;
    solution->is_cut_short |= file.header->is_cut_short;
    solution->files = need(sunTimerGrow(solution->files, solution->file_count, sizeof file));
    solution->files[solution->file_count++] = file;
  }
  freeList(paths);
}

static void listSolves(Solution* solution, const SolutionFile* file) {
  if (file > solution->files && file->header->rank == file[-1].header->rank)
    solution->is_sequential = 0;
  for (const StoredSolve* solve = NULL; (solve = nextSolve(file, solve));) {
    solution->solves =
        need(sunTimerGrow(solution->solves, (int)solution->solve_count, sizeof(Solve)));
    solution->solves[solution->solve_count++] = (Solve){file, solve};
    solution->failed_count += solve->has_failed;
    solution->is_unread |= solve->is_unread;
    if (solve->thread > 1) solution->is_sequential = 0;
  }
}

Solution readSolution(const char* folder) {
  Solution solution = {.is_sequential = 1};
  mapFolder(folder, &solution);
  if (!solution.files) return solution;
  qsort(solution.files, (size_t)solution.file_count, sizeof(SolutionFile), compareFiles);
  solution.has_ended_early = 1;
  for (int i = 0; i < solution.file_count; i++) {
    listSolves(&solution, &solution.files[i]);
    solution.has_ended_early &= solution.files[i].header->has_ended_early;
  }
  if (solution.solves && !solution.is_sequential)
    qsort(solution.solves, solution.solve_count, sizeof(Solve), compareSolves);
  return solution;
}

const char* whyIncomplete(const Solution* solution) {
  if (solution->is_cut_short)
    return "a process's results passed the limit of 1 GiB, or found no room in TMPDIR";
  if (solution->is_unread)
    return "a solution could not be read; that takes a serial, OpenMP, Pthreads or MPI vector";
  return solution->solve_count ? NULL : "no solve was seen";
}

void freeSolution(Solution* solution) {
  for (int i = 0; i < solution->file_count; i++) unmapFile(&solution->files[i].bytes);
  free(solution->files);
  free(solution->solves);
}

double furthestSpan(const Solution* solution) {
  double span = 0;
  for (size_t i = 0; i < solution->solve_count; i++) {
    const StoredSolve* solve = solution->solves[i].stored;
    span = fmax(span, fabs(solve->reached - solve->origin));
  }
  return span;
}
