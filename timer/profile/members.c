/* The members of the run file, in the order in which they are written. docs/run-file.md says what
 * each holds. */
#include "members.h"

/* Each of these begins a row, about a field of the struct that OWNER names at that point. */
#define SIZE_OF(field) sizeof(((OWNER*)0)->field)
#define AT(key, kind, field)                                                                       \
  .name = (key), .type = SUNTIMER_MEMBER_##kind, .offset = offsetof(OWNER, field)
#define NAMED(key, kind, field) AT(key, kind, field), .size = SIZE_OF(field)
#define FIELD(kind, field) NAMED(#field, kind, field)
#define RECORD(key, field, table) AT(key, RECORD, field), .members = (table)
#define ITEMS(key, kind, field, count, table, most)                                                \
  AT(key, kind, field), .size = sizeof *((OWNER*)0)->field, .members = (table), .limit = (most),   \
                        .count_offset = offsetof(OWNER, count), .count_size = SIZE_OF(count)
/* A record in the file only: its table is of the same struct. */
#define GROUP(key, table) .name = (key), .type = SUNTIMER_MEMBER_RECORD, .members = (table)
#define SPECIAL(key, kind) .name = (key), .type = SUNTIMER_MEMBER_##kind
#define END .name = NULL

#define MERGE(rule) .merge = SUNTIMER_MERGE_##rule
#define PRESENCE(rule) .presence = SUNTIMER_PRESENCE_##rule
#define NEW_LINE .new_line = 1

enum { MAX_SOLVERS = 1024, MAX_LOCATIONS = 1000000, MAX_TOPOLOGIES = 1024, MAX_PLACES = 100000 };

#define OWNER sunTimerCost
static const sunTimerMember cause[] = {
    {NAMED("attempts", COUNT, count), MERGE(ADD)}, {FIELD(SECONDS, seconds), MERGE(ADD)}, {END}};
#undef OWNER

#define OWNER sunTimerInterval
#define PART(timer) NAMED(#timer, SECONDS, split[SUNTIMER_BUILTIN_##timer])
static const sunTimerMember split[] = {{PART(FEVAL)}, {PART(LS_SETUP)}, {PART(LS_SOLVE)}, {END}};
static const sunTimerMember interval[] = {
    {FIELD(REAL, t_begin)},         {FIELD(REAL, t_end)},
    {FIELD(COUNT, steps)},          {FIELD(COUNT, rejections)},
    {FIELD(SECONDS, seconds)},      {GROUP("split", split)},
    {FIELD(REAL, h_min)},           {FIELD(REAL, h_max)},
    {SPECIAL("order", MEAN_ORDER)}, {END}};
#undef OWNER

#define OWNER sunTimerComponent
static const sunTimerMember component[] = {
    {FIELD(COUNT, index)}, {FIELD(INDEX, rank)}, {FIELD(COUNT, count)}, {FIELD(TEXT, name)}, {END}};
#undef OWNER

#define OWNER sunTimerSign
static const sunTimerMember sign[] = {
    {FIELD(COUNT, count)}, {FIELD(KNOWN, t)},   {FIELD(PLACE, component)}, {FIELD(INDEX, rank)},
    {FIELD(COUNT, lead)},  {FIELD(TEXT, name)}, {FIELD(REAL, value)},      {END}};
#undef OWNER

#define OWNER sunTimerLine
static const sunTimerMember line[] = {
    {FIELD(COUNT, index)}, {FIELD(COUNT, nonzeros)}, {FIELD(TEXT, name)}, {END}};
#undef OWNER

#define OWNER sunTimerPattern
#define FULL(key, items, count) ITEMS(key, ARRAY, items, count, line, SUNTIMER_MAX_FULL_LINES)
static const sunTimerMember pattern[] = {
    {FIELD(COUNT, unknowns)},
    {FIELD(COUNT, nonzeros)},
    {FIELD(COUNT, lower_bandwidth)},
    {FIELD(COUNT, upper_bandwidth)},
    {FIELD(COUNT, colours)},
    {FULL("full_rows", full_rows.lines, full_rows.count), PRESENCE(OPTIONAL)},
    {FULL("full_columns", full_columns.lines, full_columns.count), PRESENCE(OPTIONAL)},
    {SPECIAL("density", DENSITY)},
    {END}};
#undef OWNER

#define OWNER sunTimerSolver
#define CAUSE(key, constant) RECORD(key, rejected[SUNTIMER_CAUSE_##constant], cause), MERGE(ADD)
static const sunTimerMember rejected[] = {{CAUSE("error_test", ERROR_TEST)},
                                          {CAUSE("nonlinear_convergence", CONVERGENCE)},
                                          {CAUSE("constraints", CONSTRAINTS)},
                                          {CAUSE("callback", CALLBACK)},
                                          {CAUSE("other", OTHER)},
                                          {END}};
static const sunTimerMember restarts[] = {{NAMED("count", COUNT, restarts.count), MERGE(ADD)},
                                          {NAMED("steps", COUNT, restart_steps), MERGE(ADD)},
                                          {NAMED("seconds", SECONDS, restarts.seconds), MERGE(ADD)},
                                          {END}};
#define SIGN(constant, key)                                                                        \
  {RECORD(key, signs[SUNTIMER_SIGN_##constant], sign), PRESENCE(OPTIONAL), NEW_LINE},
static const sunTimerMember evidence[] = {SUNTIMER_SIGNS(SIGN){END}};
const sunTimerMember sunTimerSolverMembers[] = {
    {FIELD(TEXT, package), PRESENCE(REQUIRED), .absent = ""},
    {FIELD(TEXT, method), .absent = "none"},
    {FIELD(TEXT, linear_solver), .absent = "none"},
    {FIELD(TEXT, preconditioner), .absent = "none"},
    {FIELD(RANGES, settings), MERGE(ADD), NEW_LINE},
    {FIELD(COUNTS, counters), MERGE(ADD), NEW_LINE},
    {GROUP("rejected", rejected), MERGE(ADD), PRESENCE(IF_SEEN), NEW_LINE},
    {GROUP("restarts", restarts), MERGE(ADD), PRESENCE(IF_SEEN), NEW_LINE},
    {ITEMS("timeline", ARRAY, timeline.intervals, timeline.count, interval, SUNTIMER_MAX_INTERVALS),
     PRESENCE(IF_SEEN), NEW_LINE},
    {ITEMS("limiting_components", ARRAY, components, component_count, component,
           SUNTIMER_MAX_COMPONENTS),
     PRESENCE(IF_SEEN), NEW_LINE},
    {GROUP("evidence", evidence), PRESENCE(OPTIONAL), NEW_LINE},
    {RECORD("pattern", pattern, pattern), PRESENCE(OPTIONAL), NEW_LINE},
    {END}};
#undef OWNER

#define OWNER sunTimerNode
static const sunTimerMember node[] = {{FIELD(TEXT, name), PRESENCE(REQUIRED), .absent = ""},
                                      {FIELD(FLAG, entry), PRESENCE(OPTIONAL)},
                                      {FIELD(SOLVER, solver)},
                                      {FIELD(COUNT, calls), PRESENCE(REQUIRED)},
                                      {FIELD(SECONDS, seconds), PRESENCE(REQUIRED)},
                                      {FIELD(SECONDS, min_seconds)},
                                      {FIELD(SECONDS, max_seconds)},
                                      {END}};
#undef OWNER

#define OWNER sunTimerTally
static const sunTimerMember tally[] = {{FIELD(SOLVER, solver), MERGE(KEY), PRESENCE(REQUIRED)},
                                       {FIELD(COUNTS, counters), MERGE(ADD)},
                                       {END}};
#undef OWNER

#define OWNER sunTimerLocation
const sunTimerMember sunTimerLocationMembers[] = {
    {FIELD(INDEX, rank)},
    {FIELD(INDEX, thread)},
    {FIELD(TEXT, host), .absent = ""},
    {ITEMS("counters", LIST, tallies, tally_count, tally, MAX_SOLVERS), MERGE(ADD)},
    {ITEMS("tree", TREE, nodes, node_count, node, 0), PRESENCE(REQUIRED)},
    {END}};
#undef OWNER

#define OWNER sunTimerFailure
static const sunTimerMember failure[] = {{FIELD(TEXT, entry), MERGE(KEY), .absent = "the solver"},
                                         {FIELD(SOLVER, solver), MERGE(KEY)},
                                         {FIELD(INTEGER, flag), MERGE(KEY), PRESENCE(REQUIRED)},
                                         {SPECIAL("name", FLAG_NAME)},
                                         {FIELD(COUNT, count), MERGE(ADD)},
                                         {FIELD(KNOWN, t)},
                                         {FIELD(KNOWN, h)},
                                         {END}};
#undef OWNER

#define OWNER sunTimerStop
static const sunTimerMember stopped[] = {{FIELD(SOLVER, solver)},
                                         {FIELD(KNOWN, t)},
                                         {FIELD(KNOWN, h)},
                                         {FIELD(KNOWN, end)},
                                         {FIELD(TEXT, within)},
                                         {FIELD(KNOWN, seconds)},
                                         {FIELD(KNOWN, step_seconds)},
                                         {FIELD(FLAG, by_exit), PRESENCE(OPTIONAL)},
                                         {END}};
#undef OWNER

#define OWNER sunTimerMisfit
static const sunTimerMember misfit[] = {{FIELD(COUNT, row)},  {FIELD(PLACE, column)},
                                        {FIELD(REAL, given)}, {FIELD(REAL, differences)},
                                        {FIELD(KNOWN, t)},    {END}};
#undef OWNER

#define OWNER sunTimerJacobianCheck
static const char* const checked[] = {"jacobian", "jtimes"};
static const char* const verdicts[] = {"unchecked", "right", "approximate", "wrong"};
static const sunTimerMember jacobian_check[] = {
    {FIELD(CHARS, package)},
    {NAMED("of", WORD, product), .words = checked, .limit = 2},
    {FIELD(WORD, verdict), .words = verdicts, .limit = SUNTIMER_JACOBIAN_VERDICT_COUNT},
    {FIELD(COUNT, points)},
    {ITEMS("entries", ARRAY, entries, entry_count, misfit, SUNTIMER_MAX_MISFITS)},
    {END}};
#undef OWNER

#define OWNER sunTimerSampledFunction
enum { MAX_FUNCTIONS = 100000 };
const char* const sunTimerStackPlaces[] = {"outside", "function", "jacobian", "linear_solver",
                                           "integrator"};
static const sunTimerMember function[] = {
    {FIELD(TEXT, name), MERGE(KEY), PRESENCE(REQUIRED), .absent = ""},
    {FIELD(TEXT, object), MERGE(KEY), .absent = ""},
    {FIELD(WORD, place), MERGE(KEY), .words = sunTimerStackPlaces, .limit = SUNTIMER_PLACE_COUNT},
    {FIELD(SECONDS, self_seconds), MERGE(ADD)},
    {FIELD(SECONDS, seconds), MERGE(ADD)},
    {FIELD(TEXT, caller), MERGE(FIRST)},
    {FIELD(TEXT, file), MERGE(FIRST)},
    {FIELD(INDEX, line), MERGE(FIRST), PRESENCE(OPTIONAL)},
    {END}};
#undef OWNER

#define OWNER sunTimerPosition
static const sunTimerMember place[] = {
    {FIELD(INDEX, rank)}, {FIELD(INDICES, coords), PRESENCE(REQUIRED)}, {END}};
#undef OWNER

#define OWNER sunTimerTopology
static const sunTimerMember topology[] = {
    {FIELD(TEXT, name), .absent = ""},
    {FIELD(INDICES, sizes)},
    {FIELD(INDICES, periodic)},
    {ITEMS("places", LIST, places, place_count, place, MAX_PLACES)},
    {END}};
#undef OWNER

#define OWNER sunTimerProfile
const sunTimerMember sunTimerRunMembers[] = {
    {FIELD(SECONDS, wall_seconds), PRESENCE(REQUIRED), NEW_LINE},
    {FIELD(COUNT, executions)},
    {FIELD(SECONDS, visit_seconds), MERGE(LARGEST)},
    {SPECIAL("overhead_seconds", OVERHEAD)},
    {FIELD(SECONDS, tick_seconds), MERGE(LARGEST)},
    {FIELD(FLAG, traced), MERGE(LARGEST)},
    {FIELD(FLAG, complete), MERGE(SMALLEST), NEW_LINE},
    {FIELD(INDEX, sample), MERGE(LARGEST), PRESENCE(OPTIONAL)},
    {FIELD(NAMES, missing), MERGE(ADD)},
    {FIELD(NAMES, unused_callbacks), MERGE(ADD), PRESENCE(OPTIONAL)},
    {FIELD(NAMES, left_alone), MERGE(ADD), PRESENCE(OPTIONAL)},
    {FIELD(TEXTS_AND_REALS, meta), NEW_LINE},
    {FIELD(TEXTS, labels), NEW_LINE},
    {FIELD(REALS, values), NEW_LINE},
    {FIELD(COUNTS, warnings), NEW_LINE},
    {SPECIAL("timers", TIMERS), NEW_LINE},
    {ITEMS("locations", LIST, locations, location_count, sunTimerLocationMembers, MAX_LOCATIONS),
     PRESENCE(REQUIRED), NEW_LINE},
    {ITEMS("solvers", LIST, solvers, solver_count, sunTimerSolverMembers, MAX_SOLVERS), NEW_LINE},
    {ITEMS("failures", LIST, failures, failure_count, failure, SUNTIMER_MAX_FAILURES), MERGE(ADD),
     NEW_LINE},
    {RECORD("stopped", stopped, stopped), MERGE(FIRST), PRESENCE(OPTIONAL), NEW_LINE},
    {RECORD("jacobian_check", jacobian_check, jacobian_check), PRESENCE(OPTIONAL), NEW_LINE},
    {FIELD(COUNT, stack_samples), MERGE(ADD), PRESENCE(OPTIONAL), NEW_LINE},
    {ITEMS("functions", LIST, functions, function_count, function, MAX_FUNCTIONS), MERGE(ADD),
     PRESENCE(OPTIONAL), NEW_LINE},
    {SPECIAL("findings", FINDINGS), NEW_LINE},
    {ITEMS("topologies", LIST, topologies, topology_count, topology, MAX_TOPOLOGIES), NEW_LINE},
    {END}};
