/* Pairs the stored states of two solves, and measures their differences. */
#include "distance.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "command.h"

/* How many of the reference's states, on either side, are searched for a front that has moved. */
enum { NEIGHBOURS = 8 };

/* A state is another one if its root mean square difference passes both. */
static const double other_tolerances = 30, other_part = 0.03;
/* A solve that ends further off than this part of its time did other work. */
static const double other_end = 0.05;
/* Times are no more exact than this, whatever the tolerances. */
static const double least_time_rtol = 1e-13;

/* A solve has a sharp front if a component changes by its own size within the elapsed time over
 * this number. Such growth magnifies the smallest errors into a shift, so that a shift by this part
 * of the elapsed time counts as one tolerance, however tight those are. */
static const double front_steepness = 20, least_front_rtol = 1e-6;

typedef struct {
  const StoredState** states; /* sorted */
  int count;
} States;

/* Of one difference, as in Error. */
typedef struct {
  double tolerances, relative;
} Size;

/* A solve of the reference. */
typedef struct {
  const StoredSolve* solve;
  States list;
  double time_rtol; /* the part of the elapsed time that counts as one tolerance */
} Expected;

static int compareSeries(const StoredState* a, const StoredState* b) {
  if (a->quantity != b->quantity) return ORDER(a->quantity, b->quantity);
  return a->index != b->index ? ORDER(a->index, b->index) : ORDER(a->occasion, b->occasion);
}

/* 0 for those that stand for each other in two runs. */
static int compareMoments(const StoredState* a, const StoredState* b) {
  const int order = compareSeries(a, b);
  if (order) return order;
  return a->occasion == AT_TIME ? ORDER(a->t, b->t) : ORDER(a->number, b->number);
}

static int compareStates(const void* first, const void* second) {
  const StoredState *a = *(const StoredState*const*)first, *b = *(const StoredState*const*)second;
  const int order = compareMoments(a, b);
  return order ? order : ORDER(a, b);
}

static States listStates(const Solve* solve) {
  States list = {0};
  for (const StoredState* state = NULL; (state = nextState(solve, state));) {
    list.states = need(sunTimerGrow(list.states, list.count, sizeof(void*)));
    list.states[list.count++] = state;
  }
  if (list.states) qsort(list.states, (size_t)list.count, sizeof(void*), compareStates);
  return list;
}

/* What value `place` would be, had the state been stored with this width. */
static double fold(const StoredState* state, const double* values, uint32_t width, uint32_t place) {
  double sum = 0;
  for (uint32_t i = place; i < state->width; i += width) sum += values[i];
  return sum;
}

/* The difference in a value that counts as one tolerance, were the solution at rest. */
static double restingUnit(const StoredState* state, uint32_t width, uint32_t place) {
  const uint32_t members = (state->length - place + width - 1) / width;
  return sqrt(members);
}

/* What the solution's change over `rtol` times the elapsed time adds to that. */
static double slackOf(const StoredState* state, uint32_t width, uint32_t place) {
  if (!state->has_slack) return 0;
  const double unit = sqrt(fold(state, valuesOf(state) + state->width, width, place));
  return fmax(0, unit - restingUnit(state, width, place));
}

static int hasFront(const States* list) {
  for (int i = 0; i < list->count; i++) {
    const StoredState* state = list->states[i];
    for (uint32_t place = 0; state->quantity == QUANTITY_STATE && place < state->width; place++) {
      const double resting = restingUnit(state, state->width, place);
      if (slackOf(state, state->width, place) > front_steepness * resting) return 1;
    }
  }
  return 0;
}

static Expected expectedOf(const Solve* reference) {
  Expected expected = {.solve = reference->stored, .list = listStates(reference)};
  expected.time_rtol =
      fmax(expected.solve->rtol, hasFront(&expected.list) ? least_front_rtol : least_time_rtol);
  return expected;
}

static double unitOf(const Expected* reference, const StoredState* state, uint32_t width,
                     uint32_t place) {
  const double widening = reference->time_rtol / fmax(reference->solve->rtol, least_time_rtol);
  return restingUnit(state, width, place) + widening * slackOf(state, width, place);
}

static double timeTolerance(const Expected* reference, double t) {
  return reference->time_rtol * fabs(t - reference->solve->origin);
}

/* The time from state `at` to the nearest of its neighbours by which the reference has passed
 * through `value`; or infinity. This serves where a front has moved by more than its width. */
static double timeToValue(const Expected* reference, int at, uint32_t width, uint32_t place,
                          double value) {
  const StoredState* state = reference->list.states[at];
  const double here = fold(state, valuesOf(state), width, place) - value;
  double nearest = INFINITY;
  for (int i = at < NEIGHBOURS ? 0 : at - NEIGHBOURS;
       i <= at + NEIGHBOURS && i < reference->list.count; i++) {
    const StoredState* other = reference->list.states[i];
    if (compareSeries(state, other) || other->width < width || other->t == state->t) continue;
    const double there = fold(other, valuesOf(other), width, place) - value;
    /* Beyond a front the two runs are level again, but for their errors. */
    if (here * there <= 0 ||
        fabs(there) <= other_tolerances * unitOf(reference, other, width, place))
      nearest = fmin(nearest, fabs(other->t - state->t));
  }
  return nearest;
}

static void addError(Error* error, Size size) {
  error->tolerances = fmax(error->tolerances, size.tolerances);
  error->relative = fmax(error->relative, size.relative);
  error->count++;
}

/* Of a value's difference from that of state `at`. Below `worst`, it may be too large. The wider
 * tolerance of a front does not make a relative error larger. */
static Size sizeOf(const Expected* reference, int at, uint32_t width, uint32_t place, double value,
                   Size worst) {
  const StoredState* state = reference->list.states[at];
  const double difference = fabs(value - fold(state, valuesOf(state), width, place));
  if (!isfinite(difference)) return (Size){INFINITY, INFINITY};
  const double plain_unit = restingUnit(state, width, place) + slackOf(state, width, place);
  const Size size = {.tolerances = difference / unitOf(reference, state, width, place),
                     .relative = difference / plain_unit * state->rtol};
  const int is_worst = size.tolerances > worst.tolerances || size.relative > worst.relative;
  if (!is_worst || size.tolerances <= other_tolerances) return size;
  const double shift = timeToValue(reference, at, width, place, value);
  const double shifted = fmax(shift / timeTolerance(reference, state->t), 1);
  return (Size){fmin(size.tolerances, shifted),
                fmin(size.relative, shifted * fmax(state->rtol, reference->time_rtol))};
}

static void addState(Error* error, const Expected* reference, int at, const StoredState* found) {
  const StoredState* expected = reference->list.states[at];
  const uint32_t width = expected->width < found->width ? expected->width : found->width;
  Size worst = expected->length == found->length ? (Size){0, 0} : (Size){INFINITY, INFINITY};
  double squares = 0;
  for (uint32_t place = 0; place < width && isfinite(worst.tolerances); place++) {
    const double value = fold(found, valuesOf(found), width, place);
    const Size size = sizeOf(reference, at, width, place, value, worst);
    worst = (Size){fmax(worst.tolerances, size.tolerances), fmax(worst.relative, size.relative)};
    const double difference = value - fold(expected, valuesOf(expected), width, place);
    squares += difference * difference;
  }
  addError(error, worst);
  const double mean = expected->length ? sqrt(squares / expected->length) : 0;
  error->other_count += mean > other_tolerances && mean * expected->rtol > other_part;
}

static void addTime(Error* error, const Expected* reference, double t, double difference) {
  const double tolerances = difference ? fabs(difference) / timeTolerance(reference, t) : 0;
  addError(error, (Size){tolerances, tolerances * reference->time_rtol});
}

static void addStates(Distance* distance, const Expected* reference, const Solve* solve) {
  const States expected = reference->list, found = listStates(solve);
  unsigned stored = 0, paired = 0; /* a bit for each quantity */
  for (int i = 0, j = 0; i < expected.count; i++) {
    const StoredState* state = expected.states[i];
    stored |= 1U << state->quantity;
    while (j < found.count && compareMoments(found.states[j], state) < 0) j++;
    if (j == found.count || compareMoments(found.states[j], state) > 0) continue;
    const StoredState* other = found.states[j++];
    paired |= 1U << state->quantity;
    addState(&distance->errors[state->quantity], reference, i, other);
    if (state->quantity != QUANTITY_STATE || state->occasion == AT_TIME) continue;
    addTime(&distance->errors[state->occasion == AT_ROOT ? QUANTITY_ROOT_TIME : QUANTITY_END_TIME],
            reference, state->t, other->t - state->t);
  }
  distance->is_unseen |= stored != paired;
  free(found.states);
}

/* The time between their ends, or between their last steps. */
static double gapBetween(const StoredSolve* a, const StoredSolve* b) {
  const double a_first = fmin(a->reached_from, a->reached),
               a_last = fmax(a->reached_from, a->reached);
  const double b_first = fmin(b->reached_from, b->reached),
               b_last = fmax(b->reached_from, b->reached);
  return fmax(0, fmax(a_first - b_last, b_first - a_last));
}

static void describeWork(char* text, size_t size, const StoredSolve* expected,
                         const StoredSolve* found, size_t number) {
  const double elapsed = fabs(expected->reached - expected->origin);
  if (found->has_failed && !expected->has_failed) {
    snprintf(text, size, "solve %zu failed at t = %g", number, found->reached);
  } else if (found->root_count != expected->root_count) {
    snprintf(text, size, "the roots of solve %zu number %u, not %u", number, found->root_count,
             expected->root_count);
  } else if (!found->root_count && gapBetween(expected, found) > other_end * elapsed) {
    snprintf(text, size, "solve %zu ended at t = %g, not %g", number, found->reached,
             expected->reached);
  } else if (found->output_count != expected->output_count) {
    snprintf(text, size, "the outputs of solve %zu number %u, not %u", number, found->output_count,
             expected->output_count);
  }
}

void addDistance(Distance* distance, const Solve* reference, const Solve* solve, size_t number) {
  const Expected expected = expectedOf(reference);
  const StoredSolve *right = reference->stored, *found = solve->stored;
  if (!*distance->other_work)
    describeWork(distance->other_work, sizeof distance->other_work, right, found, number);
  addStates(distance, &expected, solve);
  const int ends_at_root = right->root_count && right->reached_from == right->reached;
  addTime(&distance->errors[ends_at_root ? QUANTITY_ROOT_TIME : QUANTITY_END_TIME], &expected,
          right->reached, gapBetween(right, found));
  free(expected.list.states);
}

double largestError(const Distance* distance) {
  double largest = NAN;
  for (int i = 0; i < QUANTITY_COUNT; i++) {
    if (distance->errors[i].count) largest = fmax(largest, distance->errors[i].tolerances);
  }
  return largest;
}

const char* quantityName(Quantity quantity) {
  static const char* const names[QUANTITY_COUNT] = {
      [QUANTITY_STATE] = "the state",
      [QUANTITY_SENSITIVITY] = "a sensitivity",
      [QUANTITY_QUADRATURE] = "a quadrature",
      [QUANTITY_QUADRATURE_SENSITIVITY] = "a quadrature's sensitivity",
      [QUANTITY_BACKWARD_STATE] = "a backward solution",
      [QUANTITY_BACKWARD_QUADRATURE] = "a backward quadrature",
      [QUANTITY_INITIAL_STATE] = "the consistent initial state",
      [QUANTITY_NONLINEAR_SOLUTION] = "KINSOL's solution",
      [QUANTITY_ROOT_TIME] = "the time of a root",
      [QUANTITY_END_TIME] = "the time at which a solve stopped"};
  return names[quantity];
}
