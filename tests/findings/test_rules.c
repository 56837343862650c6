/* Each rule has a profile that triggers it and neighbours that must not. */
#include "../reports/synthetic.h"

/* A run of `scale` seconds with one solver. Times are parts of the run; what is 0 is left out. */
typedef struct {
  const char *package, *method, *linear, *preconditioner, *version;
  double scale, outside, unknowns;
  double jacobian, factorization, solve, applying, restarting;
  double iterations, linear_failures; /* in 1,000 linear solves */
  long long differences, restarts, diverged, burst_rejections;
} Run;

static const char* otherwise(const char* text, const char* usual) { return text ? text : usual; }

static void addTree(sunTimerProfile* p, const Run* run, double scale) {
  addLocation(p, 0, 0, scale);
  int entry = addEntry(p, 0, scale * (1 - run->outside));
  int setup = addNode(p, entry, "LS_SETUP", 50, scale * (run->jacobian + run->factorization));
  int jacobian = addNode(p, setup, "JACOBIAN_GENERATION", 10, scale * run->jacobian);
  addNode(p, jacobian, "FEVAL_JACOBIAN_GENERATION", run->differences, 0);
  addNode(p, setup, "JACOBIAN_FACTORIZATION", 50, scale * run->factorization);
  int solve = addNode(p, entry, "LS_SOLVE", 1000, scale * (run->solve + run->applying));
  addNode(p, solve, "PRE_SOLVE", 1000, scale * run->applying);
}

/* Checks the width of a profile's report, frees the profile, and returns the report's findings. */
static const char* findingsIn(sunTimerProfile* profile) {
  CHECK(widthOf(reportOf(profile)) <= 100);
  const char* findings = strstr(wordsOf(profile), "Findings");
  sunTimerProfileFree(profile);
  return otherwise(findings, "nothing to say");
}

static sunTimerProfile* profileOf(Run run) {
  sunTimerProfile* p = sunTimerProfileCreate();
  REQUIRE(p);
  double scale = run.scale > 0 ? run.scale : 1;
  sunTimerSolver* solver =
      sunTimerProfileSolver(p, otherwise(run.package, "CVODE"), otherwise(run.method, "BDF"),
                            otherwise(run.linear, "spgmr"), otherwise(run.preconditioner, "none"));
  addTree(p, &run, scale);
  sunTimerFactSetText(p, &p->meta, "sundials_version", otherwise(run.version, "7.1.1"));
  sunTimerFactSetValue(p, &solver->settings, "unknowns", run.unknowns);
  sunTimerFactSetValue(p, &solver->settings, "krylov_dimension", 5);
  for (int i = SUNTIMER_SIGN_SERIAL_VECTOR; i < SUNTIMER_SIGN_COUNT; i++)
    solver->signs[i].count = 1;
  addCount(p, "steps", 2000);
  addCount(p, "linear_iterations", run.iterations);
  addCount(p, "linear_convergence_failures", run.linear_failures);
  solver->rejected[SUNTIMER_CAUSE_CONVERGENCE].count = run.diverged;
  solver->restarts = (sunTimerCost){run.restarts, scale * run.restarting};
  if (run.burst_rejections) {
    addBurst(&solver->timeline, run.burst_rejections);
    sunTimerSolverAddComponent(p, solver, &(sunTimerComponent){17, 0, 1500, "ozone"});
  }
  return p;
}

#define FINDINGS(...) findingsIn(profileOf((Run){__VA_ARGS__}))
#define NONE(...) CHECK_HAS(FINDINGS(__VA_ARGS__), "nothing to say")

#define JACOBIAN_IS "The Jacobian is the table of how each equation depends on each unknown. "

static void jacobian(void) {
  CHECK_HAS(FINDINGS(.linear = "band", .jacobian = 0.61, .differences = 6000),
            "by differences is 61% of the solver's time, at 600 function evaluations each. A free "
            "one makes the run at most 2.6 times as fast. " JACOBIAN_IS
            "Supply the Jacobian with CVodeSetJacFn.");
  CHECK_HAS(FINDINGS(.package = "IDAS", .jacobian = 0.21, .differences = 10),
            "most 1.3 times as fast. " JACOBIAN_IS "Supply the Jacobian with IDASetJacFn");
  CHECK_HAS(FINDINGS(.package = "KINSOL", .jacobian = 0.95, .differences = 10),
            "most 20 times as fast. " JACOBIAN_IS "Supply the Jacobian with KINSetJacFn");
  CHECK_HAS(FINDINGS(.package = "ARKODE", .jacobian = 1, .differences = 10),
            "evaluations each. " JACOBIAN_IS "Supply the Jacobian with ARKodeSetJacFn");
  CHECK_HAS(FINDINGS(.package = "ARKODE", .method = "ARKStep ImEx", .version = "6.4.1",
                     .jacobian = 0.5, .differences = 10),
            "ARKStepSetJacFn");
  CHECK_HAS(FINDINGS(.package = "ARKODE", .method = "MRIStep", .version = "6.4.1", .jacobian = 0.5,
                     .differences = 10),
            "MRIStepSetJacFn");
  NONE(.jacobian = 0.61);
  sunTimerProfile* timed_to_death = profileOf((Run){.jacobian = 0.61, .differences = 6000});
  timed_to_death->visit_seconds = 1e-4;
  CHECK_HAS(findingsIn(timed_to_death), "nothing to say");
  NONE(.jacobian = 0.19, .differences = 6000);
  NONE(.jacobian = 0.61, .differences = 6000, .scale = 0.002);
  NONE(.jacobian = 0.61, .differences = 6000, .package = "a later package");
}

static void dense(void) {
  CHECK_HAS(FINDINGS(.linear = "dense", .unknowns = 600, .factorization = 0.6, .solve = 0.1,
                     .jacobian = 0.1),
            "600 unknowns is 70% of the solver's time. Free linear algebra, with the Jacobian, "
            "makes the run at most 5.0 times");
  CHECK_HAS(FINDINGS(.linear = "dense", .unknowns = 600, .factorization = 0.6),
            "with no change to the program: suntimer tune -- PROGRAM");
  CHECK_LACKS(FINDINGS(.linear = "lapack-dense", .unknowns = 600, .factorization = 0.6), "Lapack");
  NONE(.linear = "dense", .unknowns = 20, .factorization = 0.9);
  NONE(.linear = "dense", .unknowns = 600, .factorization = 0.3);
  NONE(.linear = "klu", .unknowns = 600, .factorization = 0.9);
}

static const char* directRun(const char* linear, double unknowns, double function_seconds) {
  sunTimerProfile* p =
      profileOf((Run){.linear = linear, .unknowns = unknowns, .factorization = 0.7});
  addNode(p, 1, "FEVAL", 1000, function_seconds);
  return findingsIn(p);
}

static void direct(void) {
  CHECK_HAS(directRun("klu", 5000, 0.05), "with KLU is 70% of the solver's time. For each linear "
                                          "solve, that costs as much as 14 function evaluations.");
  CHECK_HAS(directRun("band", 500, 0.01), "a sparse one: SUNLinSol_KLU");
  CHECK_HAS(directRun("band", 500, 0.05), "nothing to say");
  CHECK_HAS(directRun("band", 5000, 0.1), "nothing to say");
}

static const char* findingsOfDistributed(Run run, const char* choices) {
  sunTimerProfile* p = profileOf(run);
  p->solvers->signs[SUNTIMER_SIGN_SERIAL_VECTOR].count = 0;
  sunTimerFactSetText(p, &p->labels, "choices", choices);
  return findingsIn(p);
}

static void distributed(void) {
  const char* with_blocks = "own spgmr+none spgmr+ilut";
  const Run slow = {.solve = 0.8, .iterations = 4500};
  CHECK_HAS(findingsOfDistributed(slow, with_blocks), "suntimer run --solver spgmr+ilut");
  CHECK_LACKS(findingsOfDistributed(slow, "own spgmr+none"), "suntimer");

  const Run failing = {.solve = 0.8, .iterations = 4900, .linear_failures = 900, .diverged = 800};
  CHECK_HAS(findingsIn(profileOf(failing)), "Use a direct linear solver");
  const char* text = findingsOfDistributed(failing, with_blocks);
  CHECK_HAS(text, "Poor linear solves bound the steps");
  CHECK_HAS(text, "suntimer run --solver spgmr+ilut");
  CHECK_LACKS(text, "direct");
}

static void krylov(void) {
  const char* text =
      FINDINGS(.solve = 0.8, .iterations = 4900, .linear_failures = 400, .outside = 0.1);
  CHECK_HAS(text, "1. The linear solver runs out of iterations The iterative linear solver missed "
                  "its tolerance in 400 of 1000 solves, with at most 5 iterations each.");
  CHECK_HAS(text, "at most 10 times");
  CHECK_HAS(text, "suntimer tune");
  CHECK_LACKS(text, "2. ");
  NONE(.solve = 0.8, .iterations = 2000, .linear_failures = 90);

  CHECK_HAS(FINDINGS(.solve = 0.8, .iterations = 4500),
            "80% of the solver's time, at 4.5 iterations each with no preconditioner");
  CHECK_HAS(FINDINGS(.solve = 0.8, .iterations = 4500), "CVodeSetPreconditioner or CVBandPrecInit");
  CHECK_HAS(FINDINGS(.solve = 0.8, .iterations = 9000, .preconditioner = "bbd"),
            "wider bandwidths");
  CHECK_HAS(FINDINGS(.solve = 0.8, .iterations = 9000, .preconditioner = "user", .package = "IDA"),
            "a stronger preconditioner with IDASetPreconditioner.");
  NONE(.solve = 0.8, .iterations = 4500, .preconditioner = "user");
  NONE(.solve = 0.8, .iterations = 9000, .package = "KINSOL");
  CHECK_HAS(FINDINGS(.solve = 0.8, .iterations = 20000, .package = "KINSOL"), "suntimer tune");
  CHECK_LACKS(FINDINGS(.solve = 0.8, .iterations = 20000, .package = "KINSOL", .method = "Picard"),
              "suntimer");
  NONE(.solve = 0.3, .iterations = 20000);

  CHECK_HAS(FINDINGS(.solve = 0.02, .applying = 0.8, .iterations = 1000, .preconditioner = "user"),
            "The preconditioner is 80% of the solver's time. It costs as much as 40 bare "
            "iterations in each linear solve, which then takes 1.0.");
  NONE(.solve = 0.1, .applying = 0.8, .iterations = 1000, .preconditioner = "user");
  NONE(.solve = 0.02, .applying = 0.8, .iterations = 3000, .preconditioner = "user");
}

static void stepping(void) {
  CHECK_HAS(FINDINGS(.scale = 0.064, .burst_rejections = 40),
            "At t = 50 to 50.48, 1920 of 6720 step attempts were rejected. That interval is 75% of "
            "the solver's time. Look at what the model does there, first at ozone = y[17].");
  NONE(.scale = 0.064, .burst_rejections = 5);
  NONE(.scale = 1, .burst_rejections = 40);

  CHECK_HAS(FINDINGS(.restarts = 500, .restarting = 0.7), "after 500 restarts");
  CHECK_HAS(FINDINGS(.restarts = 500, .restarting = 0.7, .package = "IDA"),
            "the solver (IDAReInit) only");
  CHECK_LACKS(FINDINGS(.restarts = 500, .restarting = 0.7, .outside = 0.1), "at most");
  NONE(.restarts = 500, .restarting = 0.1);
  NONE(.restarts = 2, .restarting = 0.7);

  CHECK_HAS(FINDINGS(.method = "Adams", .linear = "none", .diverged = 700),
            "700 times in 2000 steps");
  CHECK_HAS(FINDINGS(.method = "Adams", .linear = "none", .diverged = 700), "CV_BDF");
  NONE(.method = "Adams", .linear = "none", .diverged = 20);
  CHECK_LACKS(FINDINGS(.linear = "dense", .diverged = 700), "Stiff");
}

static sunTimerProfile* explicitProfile(double spread, long long rejections) {
  sunTimerProfile* p = profileOf((Run){.package = "ARKODE", .method = "ERKStep", .linear = "none"});
  for (int i = 0; i < 20; i++) {
    addInterval(&p->solvers->timeline, i, i + 1, 0.05, rejections);
    p->solvers->timeline.intervals[i].h_max *= spread;
  }
  return p;
}

static const char* explicitRun(double spread, long long rejections) {
  return findingsIn(explicitProfile(spread, rejections));
}

static void explicitMethods(void) {
  CHECK_HAS(explicitRun(1.5, 3), "In 2000 of 2000 steps the step size hardly moved, and yet 60");
  CHECK_HAS(explicitRun(1.5, 3), "ARKStepCreate");
  CHECK_HAS(explicitRun(4, 3), "nothing to say");
  CHECK_HAS(explicitRun(1, 0), "nothing to say");

  /* An oscillator has an even step size too. */
  sunTimerProfile* p = explicitProfile(1.5, 3);
  p->solvers->signs[SUNTIMER_SIGN_WATCHED].count = 2000;
  p->solvers->signs[SUNTIMER_SIGN_SMOOTH].count = 700;
  CHECK_HAS(findingsIn(p), "nothing to say");
}

static void outside(void) {
  CHECK_HAS(FINDINGS(.outside = 0.875), "88% of the run is outside SUNDIALS and its callbacks");
  for (int python = 0; python <= 1; python++) {
    sunTimerProfile* p = profileOf((Run){.outside = 0.875});
    sunTimerFactSetText(p, &p->meta, "probes", "preloaded");
    sunTimerFactSetText(p, &p->meta, "command", python ? "python3 ignition.py" : "./model");
    const char* text = findingsIn(p);
    CHECK_LACKS(text, "SUNTimer_");
    CHECK_EQUAL(strstr(text, "suntimer.timer") != NULL, python);
  }
  NONE(.outside = 0.6);
  NONE(.outside = 0.99, .scale = 0.1);
}

/* Threads that wait neither look like time outside the solver nor lower a ceiling. */
static void waitingThreads(void) {
  sunTimerProfile* p = profileOf((Run){.jacobian = 0.75, .differences = 10});
  for (int i = 1; i < 8; i++) addLocation(p, 0, i, 1);
  const char* text = findingsIn(p);
  CHECK_HAS(text, "75% of the solver's time");
  CHECK_HAS(text, "at most 4.0 times");
  CHECK_LACKS(text, "outside");
}

static const char* fourRanks(double usual, double slowest) {
  sunTimerProfile* p = sunTimerProfileCreate();
  REQUIRE(p && sunTimerProfileSolver(p, "CVODE", "BDF", "spgmr", "bbd"));
  for (int rank = 0; rank < 4; rank++) {
    addLocation(p, rank, 0, 1);
    addNode(p, addEntry(p, 0, 1), "FEVAL", 100, rank == 2 ? slowest : usual);
  }
  return findingsIn(p);
}

static void ranking(void) {
  const char* text = FINDINGS(.linear = "dense", .unknowns = 600, .jacobian = 0.25,
                              .differences = 10, .factorization = 0.45, .restarts = 99,
                              .restarting = 0.9, .linear_failures = 200, .outside = 0.2);
  CHECK_HAS(text, "1. Frequent restarts");
  CHECK_HAS(text, "2. The linear solver");
  CHECK_HAS(text, "3. Dense");
  CHECK_LACKS(text, "Estimating the Jacobian is slow");

  sunTimerProfile* p = profileOf((Run){.jacobian = 0.75, .differences = 10});
  sunTimerProfileSolver(p, "IDA", "BDF", "klu", "none");
  CHECK_HAS(findingsIn(p), "is slow, in [1] CVODE BDF");
}

static void causeBeforeCost(void) {
  sunTimerProfile* p =
      profileOf((Run){.jacobian = 0.9, .differences = 10, .restarts = 99, .restarting = 0.9});
  sunTimerSign* signs = p->solvers->signs;
  signs[SUNTIMER_SIGN_WATCHED].count = 2000;
  signs[SUNTIMER_SIGN_JUMP] = (sunTimerSign){
      .count = 900, .t = 2.5, .component = 4, .lead = 900, .value = 6, .name = "valve"};
  const char* text = findingsIn(p);
  CHECK_HAS(text, "1. A switch chatters From t = 2.5 on, the function's entry for valve = y[4]");
  CHECK_HAS(text, "2. Estimating the Jacobian is slow");
  CHECK_LACKS(text, "restarts");
}

static const char* checkedRun(sunTimerJacobianVerdict verdict, long long diverged) {
  sunTimerProfile* p = profileOf((Run){.linear = "dense", .jacobian = 0.1, .diverged = diverged});
  p->jacobian_check = (sunTimerJacobianCheck){
      .verdict = verdict,
      .package = "CVODE",
      .points = 3,
      .entry_count = 1,
      .entries = {{.row = 1, .column = 2, .given = 0, .differences = 2000, .t = 0.5}}};
  return findingsIn(p);
}

static void newtonFailures(void) {
  CHECK_HAS(checkedRun(SUNTIMER_JACOBIAN_UNCHECKED, 700), "1. The Jacobian may be wrong");
  CHECK_HAS(checkedRun(SUNTIMER_JACOBIAN_UNCHECKED, 700), "steep function can do the same");
  CHECK_HAS(checkedRun(SUNTIMER_JACOBIAN_UNCHECKED, 700), "run --check-jacobian -- PROGRAM");
  CHECK_HAS(checkedRun(SUNTIMER_JACOBIAN_RIGHT, 700), "1. Steep nonlinearity");
  CHECK_LACKS(checkedRun(SUNTIMER_JACOBIAN_RIGHT, 700), "wrong");
  CHECK_HAS(checkedRun(SUNTIMER_JACOBIAN_WRONG, 0),
            "In row 1, column 2, it gives 0, and differences give 2000.");
  CHECK_HAS(checkedRun(SUNTIMER_JACOBIAN_APPROXIMATE, 0), "nothing to say");
  CHECK_HAS(FINDINGS(.linear = "band", .differences = 10, .diverged = 700),
            "wider bandwidths decides");
  const char* text = FINDINGS(.diverged = 700, .iterations = 5000, .linear_failures = 700);
  CHECK_HAS(text, "1. Poor linear solves bound the steps");
  CHECK_LACKS(text, "Newton");
  sunTimerProfile* chosen = profileOf((Run){.linear = "klu", .diverged = 700});
  chosen->solvers[0].pattern.unknowns = 22;
  const char* findings = findingsIn(chosen);
  CHECK_HAS(findings, "1. The chosen solver may be too rough");
  CHECK_LACKS(findings, "Steep");
}

static void notFiniteJacobian(void) {
  sunTimerProfile* p = profileOf((Run){.linear = "dense", .jacobian = 0.1});
  p->jacobian_check = (sunTimerJacobianCheck){
      .verdict = SUNTIMER_JACOBIAN_WRONG,
      .package = "CVODE",
      .points = 1,
      .entry_count = 1,
      .entries = {{.row = 1, .column = -1, .given = NAN, .differences = NAN, .t = 0.5}}};
  CHECK_HAS(wordsOf(p), "row 1 nan finite 0.5");
  CHECK_HAS(findingsIn(p), "In row 1 it holds NaN or an infinity, though the function is finite.");
}

static const char* rungeKuttaRun(Run run, sunTimerSignKind behaviour) {
  run.package = "ARKODE";
  run.method = "ARKStep implicit";
  run.linear = "dense";
  sunTimerProfile* p = profileOf(run);
  p->solvers->signs[SUNTIMER_SIGN_WATCHED].count = 2000;
  p->solvers->signs[behaviour].count = 2000;
  return findingsIn(p);
}

static void smoothRungeKutta(void) {
  const Run usual = {.differences = 10, .diverged = 280}; /* as on a smooth oscillator */
  CHECK_HAS(rungeKuttaRun(usual, SUNTIMER_SIGN_SMOOTH), "nothing to say");
  CHECK_HAS(rungeKuttaRun(usual, SUNTIMER_SIGN_NOISE), "Steep nonlinearity");
  CHECK_HAS(rungeKuttaRun((Run){.jacobian = 0.1, .diverged = 1500}, SUNTIMER_SIGN_SMOOTH),
            "The Jacobian may be wrong");
}

/* The shares of van der Pol's oscillator at loose tolerances. */
static void looseOscillators(void) {
  sunTimerProfile* p =
      profileOf((Run){.package = "IDA", .linear = "dense", .differences = 10, .diverged = 245});
  p->solvers->signs[SUNTIMER_SIGN_WATCHED].count = 2000;
  p->solvers->signs[SUNTIMER_SIGN_SMOOTH].count = 900;
  p->solvers->signs[SUNTIMER_SIGN_RINGING].count = 360;
  CHECK_HAS(findingsIn(p), "nothing to say");

  for (int is_stiff = 0; is_stiff <= 1; is_stiff++) {
    p = explicitProfile(4, 0);
    p->solvers->signs[SUNTIMER_SIGN_WATCHED].count = 2000;
    p->solvers->signs[SUNTIMER_SIGN_STIFF] =
        (sunTimerSign){.count = is_stiff ? 1900 : 1200, .component = -1, .value = 25};
    CHECK_HAS(findingsIn(p), is_stiff ? "a time scale near 0.04" : "nothing to say");
  }
}

static void failures(void) {
  sunTimerProfile* p = profileOf((Run){.scale = 1e-6});
  sunTimerProfileAddFailure(
      p, &(sunTimerFailure){.entry = "CVode", .flag = -1, .count = 2, .t = 7, .h = 1e-3});
  sunTimerProfileAddFailure(
      p, &(sunTimerFailure){
             .entry = "CVodeB", .solver = -1, .flag = -77, .count = 1, .t = NAN, .h = NAN});
  CHECK_HAS(wordsOf(p), "Failed solves 2 x CVode returned -1, CV_TOO_MUCH_WORK, first at t = 7 "
                        "with h = 0.001: it took the most steps");
  CHECK_HAS(wordsOf(p), "1 x CVodeB returned -77 Findings");
  CHECK_HAS(wordsOf(p), "suntimer run --solver own:max_num_steps=100000 -- PROGRAM");
  CHECK_HAS(findingsIn(p), "of one call with CVodeSetMaxNumSteps");
}

static void startUpHidesNothing(void) {
  const char* text = FINDINGS(.scale = 10, .jacobian = 0.03, .differences = 6000, .outside = 0.95);
  CHECK_HAS(text, "1. Estimating the Jacobian is slow");
  CHECK_HAS(text, "60% of the solver's time (3% of the run)");
  CHECK_HAS(text, "2. Time mostly outside");
  CHECK_LACKS(FINDINGS(.scale = 100, .jacobian = 0.003, .differences = 6000, .outside = 0.995),
              "Jacobian");
}

/* As in a heart cell of 48 unknowns, where neither part is large alone. */
static void smallDenseMatrix(void) {
  CHECK_HAS(FINDINGS(.linear = "dense", .unknowns = 48, .jacobian = 0.18, .differences = 480,
                     .factorization = 0.18, .solve = 0.2),
            "Estimating, factorizing and solving with a dense matrix of 48 unknowns is 56%");
}

/* As in a battery that is asked for too much power: its order is low, and its errors persist. */
static void aBurstAtTheEndIsNoHighIndex(void) {
  for (int at_end = 0; at_end <= 1; at_end++) {
    sunTimerProfile* p = profileOf((Run){.package = "IDA",
                                         .linear = "klu",
                                         .jacobian = 0.1,
                                         .diverged = 900,
                                         .burst_rejections = 40});
    p->solvers->signs[SUNTIMER_SIGN_PERSISTENT_ERROR].count = 90;
    sunTimerProfileAddFailure(
        p,
        &(sunTimerFailure){
            .entry = "IDASolve", .flag = -4, .count = 1, .t = at_end ? 50.48 : 1e-3, .h = 1e-60});
    CHECK_HAS(findingsIn(p), at_end ? "1. The solution ends or jumps" : "1. High index");
  }
}

static const char* functionRun(double in_function, double in_jacobian) {
  sunTimerProfile* p =
      profileOf((Run){.linear = "dense", .jacobian = in_jacobian, .differences = 500});
  for (int i = 0; i < p->locations->node_count; i++) {
    sunTimerNode* node = &p->locations->nodes[i];
    if (strcmp(node->name, "FEVAL_JACOBIAN_GENERATION") == 0) node->seconds = in_jacobian;
  }
  addNode(p, 1, "FEVAL", 1000, in_function);
  return findingsIn(p);
}

static void dearFunction(void) {
  CHECK_HAS(functionRun(0.57, 0.4), "function is 97% of the solver's time, at 570 us a call");
  CHECK_LACKS(functionRun(0.57, 0.4), "Jacobian");
  CHECK_HAS(functionRun(0.17, 0.8), "1. Estimating the Jacobian is slow");
  CHECK_LACKS(functionRun(0.17, 0.8), "2. ");
  CHECK_HAS(functionRun(0.7, 0.1), "nothing to say");
}

static const char* stoppedRun(long long approaches, int complete) {
  sunTimerProfile* p = profileOf((Run){.scale = 1e-3});
  p->complete = complete;
  p->solvers->signs[SUNTIMER_SIGN_LONG_APPROACH] = (sunTimerSign){.count = approaches, .value = 9};
  p->solvers->signs[SUNTIMER_SIGN_STOPPED_SHORT] =
      (sunTimerSign){.count = 1, .t = 4, .value = 2000};
  return findingsIn(p);
}

static void stoppedShort(void) {
  CHECK_HAS(stoppedRun(3, 1), "t = 9 one step at a time, and stopped asking at t = 4, after 2000");
  CHECK_HAS(stoppedRun(300, 1), "nothing to say"); /* a coincidence */
  CHECK_LACKS(stoppedRun(3, 0), "gave up");
}

int main(void) {
  startUpHidesNothing();
  smallDenseMatrix();
  aBurstAtTheEndIsNoHighIndex();
  dearFunction();
  stoppedShort();
  jacobian();
  dense();
  direct();
  krylov();
  distributed();
  causeBeforeCost();
  newtonFailures();
  notFiniteJacobian();
  smoothRungeKutta();
  looseOscillators();
  failures();
  stepping();
  explicitMethods();
  outside();
  waitingThreads();
  CHECK_HAS(fourRanks(0.2, 0.8), "Rank 2 spends 800 ms in FEVAL, 2.29 times the mean over ranks.");
  CHECK_HAS(fourRanks(0.7, 0.8), "nothing to say");
  CHECK_HAS(fourRanks(0.01, 0.1), "nothing to say");
  ranking();
  return checkResult();
}
