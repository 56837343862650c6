/* Notes which pattern each state had, and gives a state that comes again that pattern. */
#include "journal.h"

#include <stdlib.h>
#include <string.h>

/* No step has this many attempts. More come from many short solves, of which only the last counts.
 */
enum { MOST_CALLS_IN_A_STEP = 256 };

void sunTimerJournalFree(sunTimerJournal* journal) {
  free(journal->entries);
  sunTimerSparseFree(&journal->first_patterns);
}

static uint64_t addToHash(uint64_t hash, double value) {
  uint64_t bits = 0;
  memcpy(&bits, &value, sizeof bits);
  hash = (hash ^ bits) * 0x9E3779B97F4A7C15U;
  return hash ^ hash >> 32;
}

static uint64_t hashOf(const sunTimerState* state, int n) {
  uint64_t hash = addToHash(1, state->shift);
  for (int j = 0; j < n; j++) {
    hash = addToHash(hash, (double)state->y[j]);
    hash = addToHash(hash, (double)state->f[j]);
    if (state->yp) hash = addToHash(hash, (double)state->yp[j]);
  }
  return hash;
}

static size_t entriesBefore(const sunTimerJournal* journal, long step) {
  size_t low = 0, high = journal->count;
  while (low < high) {
    const size_t middle = low + (high - low) / 2;
    if (journal->entries[middle].step < step) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

static const sunTimerJournalEntry* find(const sunTimerJournal* journal, long step, uint64_t state) {
  for (size_t i = entriesBefore(journal, step); i < journal->count; i++) {
    const sunTimerJournalEntry* entry = &journal->entries[i];
    if (entry->step != step) break;
    if (entry->state == state) return entry;
  }
  return NULL;
}

/* Entries of later steps belong to an earlier solve, and go. */
static sunTimerSparseStatus append(sunTimerJournal* journal, sunTimerJournalEntry entry) {
  const size_t first = entriesBefore(journal, entry.step);
  journal->count = entriesBefore(journal, entry.step + 1);
  if (journal->count - first == MOST_CALLS_IN_A_STEP) {
    journal->count--;
    memmove(journal->entries + first, journal->entries + first + 1,
            (journal->count - first) * sizeof entry);
  }
  if (journal->count == journal->capacity) {
    const size_t capacity = 2 * journal->capacity + 16;
    sunTimerJournalEntry* entries = realloc(journal->entries, capacity * sizeof entry);
    if (!entries) return SPARSE_NO_MEMORY;
    journal->entries = entries;
    journal->capacity = capacity;
  }
  journal->entries[journal->count++] = entry;
  return SPARSE_OK;
}

/* Gives the Jacobian's pattern a number, if it is a new one. */
static sunTimerSparseStatus notePattern(sunTimerJournal* journal,
                                        const sunTimerJacobian* jacobian) {
  sunTimerSparse* firsts = &journal->first_patterns;
  const int n = jacobian->matrix.column_count;
  if (!jacobian->revision || journal->thinned) return SPARSE_OK;
  if (!jacobian->is_thinned) {
    if (journal->newest && sunTimerSparseCount(firsts) == sunTimerSparseCount(&jacobian->matrix)) {
      return SPARSE_OK;
    }
    if (!firsts->start && sunTimerSparseCreate(firsts, n, n, 0, 1)) return SPARSE_NO_MEMORY;
    if (sunTimerSparseUnite(firsts, &jacobian->matrix)) return SPARSE_NO_MEMORY;
    for (int k = 0; k < sunTimerSparseCount(firsts); k++) {
      if (firsts->values[k] == 0) firsts->values[k] = (sunTimerReal)(journal->newest + 1);
    }
  }
  journal->newest++;
  journal->loaded = journal->newest;
  if (jacobian->is_thinned) journal->thinned = journal->newest;
  return SPARSE_OK;
}

static sunTimerSparseStatus load(sunTimerJournal* journal, sunTimerJacobian* jacobian, int number) {
  const sunTimerSparse* firsts = &journal->first_patterns;
  sunTimerSparse* matrix = &jacobian->matrix;
  const int n = firsts->column_count;
  if (number == journal->loaded) return SPARSE_OK;
  journal->loaded = 0;
  jacobian->is_thinned = number == journal->thinned;
  if (!jacobian->is_thinned) {
    if (sunTimerSparseCreate(matrix, n, n, sunTimerSparseCount(firsts), 1)) return SPARSE_NO_MEMORY;
    int count = 0;
    for (int j = 0; j < n; j++) {
      for (int k = firsts->start[j]; k < firsts->start[j + 1]; k++) {
        if (firsts->values[k] <= (sunTimerReal)number) matrix->rows[count++] = firsts->rows[k];
      }
      matrix->start[j + 1] = count;
    }
    if (sunTimerDifferencesPrepare(&jacobian->differences, matrix)) return SPARSE_NO_MEMORY;
  }
  jacobian->revision++;
  journal->loaded = number;
  return SPARSE_OK;
}

sunTimerSparseStatus sunTimerJournalUpdate(sunTimerJournal* journal, sunTimerJacobian* jacobian,
                                           const sunTimerState* state, long step) {
  const uint64_t hash = hashOf(state, jacobian->evaluator.model.unknowns);
  const sunTimerJournalEntry* known = find(journal, step, hash);
  if (known) {
    if (known->status) return known->status;
    const sunTimerSparseStatus status = load(journal, jacobian, known->pattern);
    return status ? status : sunTimerJacobianRepeat(jacobian, state);
  }

  sunTimerSparseStatus status = load(journal, jacobian, journal->newest);
  if (status) return status;
  jacobian->differences.takes_all_colours = 1;
  status = sunTimerJacobianUpdate(jacobian, state);
  if (notePattern(journal, jacobian)) return SPARSE_NO_MEMORY;
  const sunTimerJournalEntry entry = {
      .step = step, .state = hash, .pattern = journal->newest, .status = status};
  return append(journal, entry) ? SPARSE_NO_MEMORY : status;
}
