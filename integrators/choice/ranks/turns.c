#include "turns.h"

/* What the ranks say before an evaluation: how many need it, and how many of those for a search. */
enum { NEEDING, DETECTING, DEMANDS };

static void ask(sunTimerTurns* turns, int needs, sunTimerReal demands[DEMANDS]) {
  demands[NEEDING] = needs ? 1 : 0;
  demands[DETECTING] = needs && turns->is_detecting ? 1 : 0;
  sunTimerRanksSum(turns->ranks, demands, DEMANDS);
  if (demands[DETECTING] > 0) turns->has_detected = 1;
}

static int evaluateInTurn(void* context, sunTimerReal* y, sunTimerReal* yp, sunTimerReal* f) {
  sunTimerTurns* turns = context;
  const sunTimerModel* model = &turns->evaluator.model;
  sunTimerReal demands[DEMANDS];
  ask(turns, 1, demands);
  return model->evaluate(model->context, y, yp, f);
}

static void setDetecting(void* context, int begins) {
  sunTimerTurns* turns = context;
  const sunTimerModel* model = &turns->evaluator.model;
  if (begins != turns->is_detecting && model->detecting) model->detecting(model->context, begins);
  turns->is_detecting = begins;
}

sunTimerSparseStatus sunTimerTurnsCreate(sunTimerTurns* turns, sunTimerRanks ranks,
                                         sunTimerModel* model) {
  turns->ranks = ranks;
  const sunTimerSparseStatus status = sunTimerEvaluatorCreate(&turns->evaluator, model);
  model->evaluate = evaluateInTurn;
  model->detecting = setDetecting;
  model->context = turns;
  return status;
}

void sunTimerTurnsFree(sunTimerTurns* turns) {
  sunTimerEvaluatorFree(&turns->evaluator);
  sunTimerNeighboursFree(&turns->neighbours);
}

/* Evaluates at the state for as long as another rank needs it. This rank's rows are of no use then,
 * and nor is its flag. */
static void serveOthers(sunTimerTurns* turns) {
  sunTimerReal demands[DEMANDS];
  for (ask(turns, 0, demands); demands[NEEDING] > 0; ask(turns, 0, demands)) {
    setDetecting(turns, demands[DETECTING] > 0);
    sunTimerEvaluate(&turns->evaluator);
  }
  setDetecting(turns, 0);
}

static sunTimerSparseStatus takeOneRound(sunTimerTurns* turns, const sunTimerTurn* turn,
                                         const sunTimerState* state) {
  sunTimerSparseStatus status = SPARSE_OK;
  turns->has_detected = 0;
  sunTimerEvaluatorPlace(&turns->evaluator, state, SPARSE_HERE);
  for (int group = 0; group < turns->groups.count; group++) {
    if (group == turns->groups.own && turns->evaluator.model.unknowns > 0) {
      status = turn->update(turn->context, state);
    }
    serveOthers(turns);
  }
  return sunTimerRanksAgree(turns->ranks, status);
}

static sunTimerSparseStatus findNeighbours(sunTimerTurns* turns, const sunTimerState* state,
                                           sunTimerReach reach) {
  setDetecting(turns, 1);
  sunTimerEvaluatorPlace(&turns->evaluator, state, reach);
  const sunTimerSparseStatus status =
      sunTimerNeighboursFind(&turns->neighbours, turns->ranks, &turns->evaluator);
  setDetecting(turns, 0);
  return status;
}

/* A function may refuse points that the integrator would never visit. */
static sunTimerSparseStatus findFirstGroups(sunTimerTurns* turns, const sunTimerState* state) {
  sunTimerSparseStatus status = findNeighbours(turns, state, SPARSE_NEAR);
  if (status) status = findNeighbours(turns, state, SPARSE_HERE);
  return status ? status : sunTimerGroupRanks(turns->ranks, &turns->neighbours, &turns->groups);
}

static int findsNewNeighbour(sunTimerTurns* turns, const sunTimerState* state) {
  const int known = turns->neighbours.count;
  findNeighbours(turns, state, SPARSE_HERE);
  return sunTimerRanksAny(turns->ranks, turns->neighbours.count > known);
}

/* The pattern may hold what the new neighbour did. */
static sunTimerSparseStatus regroup(sunTimerTurns* turns, sunTimerJacobian* jacobian) {
  const sunTimerSparseStatus status =
      sunTimerGroupRanks(turns->ranks, &turns->neighbours, &turns->groups);
  if (status) return status;
  const sunTimerModel model = jacobian->evaluator.model;
  const double drop = jacobian->drop;
  sunTimerJacobianFree(jacobian);
  const sunTimerSparseStatus created = sunTimerJacobianCreate(jacobian, &model);
  jacobian->drop = drop;
  turns->has_regrouped = 1;
  return sunTimerRanksAgree(turns->ranks, created);
}

sunTimerSparseStatus sunTimerTurnsTake(sunTimerTurns* turns, const sunTimerTurn* turn,
                                       const sunTimerState* state) {
  const int is_first = turns->groups.count == 0;
  turns->is_detecting = 0; /* an exception may have ended the last search */
  turns->has_regrouped = 0;
  sunTimerSparseStatus status = is_first ? findFirstGroups(turns, state) : SPARSE_OK;
  if (status) return status;
  status = takeOneRound(turns, turn, state);

  /* A later search means that some rows changed in a way that their block does not explain. */
  if (is_first || turn->is_repeated || !turns->has_detected) return status;
  if (!findsNewNeighbour(turns, state)) return status;
  status = regroup(turns, turn->jacobian);
  return status ? status : takeOneRound(turns, turn, state);
}
