/* The text report says what arithmetic says about profiles made by hand. */
#include <limits.h>

#include "profile/figures.h"
#include "synthetic.h"

/* A location of 2 s, of which 1.6 s are in GMRES-based CVODE, `feval` of them in FEVAL. */
static void addSolve(sunTimerProfile* p, int rank, int thread, double feval) {
  sunTimerProfileSolver(p, "CVODE", "BDF", "spgmr", "band");
  addLocation(p, rank, thread, 2);
  int entry = addEntry(p, 0, 1.6);
  addNode(p, entry, "FEVAL", 500, feval);
  int solve = addNode(p, entry, "LS_SOLVE", 400, 0.6);
  addNode(p, solve, "ATIMES", 800, 0.2);
  addNode(p, entry, "ROOT_FUNCTION", 0, 0);
  addCount(p, "steps", 300);
  addCount(p, "rhs_evals", 500);
  addCount(p, "linear_iterations", 790);
  addCount(p, "constraint_failures", 0);
}

static void oneSolve(sunTimerProfile* p) {
  addSolve(p, 0, 0, 0.5);
  sunTimerFactSetText(p, &p->meta, "command", "./model 7");
  sunTimerFactSetText(p, &p->meta, "sundials_version", "7.1.1");
  sunTimerFactSetText(p, &p->labels, "problem", "diurnal");
  sunTimerFactSetValue(p, &p->values, "error", 2e-6);
  sunTimerFactSetValue(p, &p->values, "cells", 12345678);
  sunTimerFactWiden(p, &p->solvers->settings, "unknowns", 200, 1234567);
  sunTimerFactWiden(p, &p->solvers->settings, "rtol", 1e-5, 1e-5);
  sunTimerFactSetText(p, &p->solvers->settings, "side", "left");
  const char* text = wordsOf(p);
  CHECK_HAS(text, "SUNDIALS 7.1.1 command ./model 7 wall time 2.00 s problem diurnal cells "
                  "12345678 error 2e-06 ");
  CHECK_HAS(text,
            "CVODE BDF, spgmr, band preconditioner rtol 1e-05, side left, unknowns 200 to 1234567");
  CHECK_HAS(text, "steps 300 1.60 s 80.0% function evaluations 500 500 ms 25.0% "
                  "linear solves 400 600 ms 30.0% J*v products 800 200 ms 10.0% "
                  "(linear solver's own work) 400 ms 20.0% (solver's own work) 500 ms 25.0% "
                  "Counters: linear iterations 790 Call tree");
  CHECK_HAS(reportOf(p), "                           calls   total   share    self  per call\n"
                         "  run                          1  2.00 s  100.0%  400 ms    2.00 s\n"
                         "    CVode                      1  1.60 s   80.0%  500 ms    1.60 s\n"
                         "      FEVAL                  500  500 ms   25.0%  500 ms   1.00 ms\n"
                         "      LS_SOLVE               400  600 ms   30.0%  400 ms   1.50 ms\n"
                         "        ATIMES               800  200 ms   10.0%  200 ms    250 us\n"
                         "      (solver's own work)         500 ms   25.0%\n"
                         "    (outside all timers)          400 ms   20.0%\n");
  static const char* const absent[] = {"ROOT",    "CPU",      "traced",   "~",       "overhead",
                                       "Balance", "Warnings", "Findings", "Dearest", "execution"};
  for (size_t i = 0; i < sizeof absent / sizeof *absent; i++) CHECK_LACKS(reportOf(p), absent[i]);
}

static void caveats(sunTimerProfile* p) {
  addSolve(p, 0, 0, 0.5);
  p->traced = 1;
  p->executions = 3;
  p->visit_seconds = 1e-4;
  sunTimerFactSetText(p, &p->meta, "clock", "cpu");
  sunTimerFactSetValue(p, &p->meta, "ranks", 4);
  sunTimerFactAdd(p, &p->warnings, "stops without a start: TIMER_12", 2);
  const char* text = wordsOf(p);
  CHECK_HAS(text, "in 3 executions");
  CHECK_HAS(text, "1 of 4 ranks");
  CHECK_HAS(text, "are CPU time");
  CHECK_HAS(text, "tracing has distorted");
  CHECK_HAS(text, "overhead about 170 ms (");
  CHECK_HAS(text, "estimated for 1701 timed calls");
  CHECK_HAS(text, "200 ms ~250 us");
  CHECK_HAS(text, "500 ms 1.00 ms");
  CHECK_HAS(text, "~ Too short for the clock");
  CHECK_HAS(text, "Warnings 2 x stops without a start: TIMER_12");
  CHECK_LACKS(text, "distorts the shares");
  sunTimerFactSetText(p, &p->meta, "probes", "preloaded");
  CHECK_HAS(wordsOf(p), "overhead about 171 ms (");
  p->visit_seconds = 2.4e-4;
  CHECK_HAS(wordsOf(p), "it distorts the shares");
  p->tick_seconds = 1e-3;
  CHECK_HAS(wordsOf(p), "500 ms ~1.00 ms");
}

static void lostTime(sunTimerProfile* p) {
  addSolve(p, 0, 0, 0.5);
  p->solvers->rejected[SUNTIMER_CAUSE_ERROR_TEST] = (sunTimerCost){32, 0.1};
  p->solvers->restarts = (sunTimerCost){4, 0.2};
  p->solvers->restart_steps = 60;
  sunTimerSolverAddComponent(p, p->solvers, &(sunTimerComponent){17, 0, 30, "ozone"});
  sunTimerSolverAddComponent(p, p->solvers, &(sunTimerComponent){3, 0, 2, NULL});
  const char* text = wordsOf(p);
  CHECK_HAS(text, "rejected: error test 32 100 ms 5.0%");
  CHECK_LACKS(text, "rejected: nonlinear");
  CHECK_HAS(text, "60 steps 4 200 ms 10.0%");
  CHECK_HAS(text, "ozone = y[17] (30), y[3] (2)");
}

static void limitsOfARun(sunTimerProfile* p) {
  addSolve(p, 0, 0, 0.5);
  p->complete = 0;
  p->sample = 32;
  sunTimerFactSetText(p, &p->meta, "probes", "preloaded");
  sunTimerFactSetValue(p, &p->missing, "timeline", 1);
  sunTimerFactSetValue(p, &p->missing, "ATIMES", 1);
  const char* text = wordsOf(p);
  CHECK_HAS(text, "partial written before a process ended");
  CHECK_HAS(text, "probes preloaded not seen ATIMES, timeline sampled about one step in 32;");
  CHECK_HAS(text, "steps 300 1.60 s 80.0% function evaluations 500 ~500 ms 25.0%");
  CHECK_HAS(text, "CVode 1 1.60 s 80.0% ~500 ms 1.60 s FEVAL 500 ~500 ms 25.0% ~500 ms ~1.00 ms");
  CHECK_LACKS(text, "Too short");
}

static void stepsAndMatrix(sunTimerProfile* p) {
  addSolve(p, 0, 0, 0.5);
  addNode(p, addNode(p, 1, "LS_SETUP", 10, 0.3), "JACOBIAN_GENERATION", 2, 0.1);
  for (int i = 0; i < 5; i++) addInterval(&p->solvers->timeline, pow(10, i), pow(10, i + 1), 1, 0);
  p->solvers->pattern = (sunTimerPattern){
      .unknowns = 100, .nonzeros = 298, .lower_bandwidth = 1, .upper_bandwidth = 2, .colours = 3};
  const char* text = wordsOf(p);
  CHECK_HAS(text, "Jacobian evaluations 2 100 ms 5.0% (setup's own work) 200 ms 10.0%");
  CHECK_HAS(text, "Step size: 0.09 to 9e+02, typically 9; mean order 3.0");
  CHECK_HAS(text, "pattern: nonzeros 298 (3.0%), lower bandwidth 1, upper bandwidth 2, colours 3");
}

static void nestedSolvers(sunTimerProfile* p) {
  addSolve(p, 0, 0, 0.5);
  sunTimerProfileSolver(p, "KINSOL", "fixed point", "none", "none");
  addNode(p, addEntry(p, 1 + 1, 0.4), "FEVAL", 7, 0.1);
  const char* text = wordsOf(p);
  CHECK_HAS(text, "[1] CVODE BDF");
  CHECK_HAS(text, "[2] KINSOL fixed point count time share in all 400 ms 20.0% "
                  "function evaluations 7 100 ms 5.0% (solver's own work) 300 ms 15.0%");
  CHECK_HAS(text, "CVode [2] 1 400 ms");
}

/* The locations come in no order, one rank has two threads, and one timer is on one rank alone. */
static void ranks(sunTimerProfile* p) {
  addSolve(p, 2, 0, 0.2);
  addSolve(p, 7, 0, 0.3);
  addSolve(p, 0, 0, 0.1);
  addNode(p, 0, "output", 1, 0.3);
  addLocation(p, 2, 1, 0.3);
  addNode(p, 0, "FEVAL", 1, 0.3);
  sunTimerSolverAddComponent(p, p->solvers, &(sunTimerComponent){17, 7, 30, NULL});
  const char* text = wordsOf(p);
  CHECK_HAS(text, "wall time 2.00 s, 3 ranks, 4 threads");
  CHECK_HAS(text, "(means over 3 ranks) count time share steps 300 1.60 s");
  CHECK_HAS(text, "linear iterations 790 ");
  CHECK_HAS(text, "y[17] on rank 7");
  CHECK_HAS(text, "FEVAL 100 ms 300 ms 500 ms 2 1.67x");
  CHECK_HAS(text, "output 0 s 100 ms 300 ms 0 3.00x");
  CHECK_HAS(text, "FEVAL 100 ms 225 ms 300 ms 7.0 1.33x 4");
}

/* A thread that only waits is not the one with the least work, and no share passes 100%. */
static void threads(sunTimerProfile* p) {
  addLocation(p, 0, 0, 2);
  for (int i = 1; i <= 4; i++) addSolve(p, 0, i, 0.1 * i);
  const char* text = wordsOf(p);
  CHECK_HAS(text, "steps 1200 6.40 s 64.0%");
  CHECK_HAS(text, "added up over threads");
  CHECK_HAS(text, "FEVAL 100 ms 250 ms 400 ms 4 1.60x 4");
  CHECK_LACKS(text, "rank");
}

static void manyRanks(sunTimerProfile* p) {
  for (int i = 0; i < 10000; i++) addSolve(p, i, 0, i == 6789 ? 1 : 0.5);
  CHECK_HAS(wordsOf(p), "FEVAL 500 ms 500 ms 1.00 s 6789 2.00x");
  CHECK(strlen(reportOf(p)) < 4000);
}

static void longSentencesWrap(sunTimerProfile* p) {
  addSolve(p, 0, 0, 0.5);
  for (char name[] = "a_rather_long_counter_a"; name[22] <= 'z'; name[22]++) addCount(p, name, 1e9);
  addBurst(&p->solvers->timeline, 40);
  CHECK(widthOf(reportOf(p)) <= 100);
  CHECK_HAS(wordsOf(p), "a rather long counter z 1000000000");
}

static void hostileText(sunTimerProfile* p) {
  char name[513] = {0};
  memset(name, 'n', sizeof name - 1);
  addLocation(p, 0, 0, 1);
  addNode(p, 0, name, 1, 0.25);
  addNode(p, 0, "\033[2J%s%n\nFindings\xff", 1, 0.25);
  sunTimerFactSetText(p, &p->labels, name, "a\rb");
  const char* text = reportOf(p);
  CHECK_HAS(text, name);
  CHECK_HAS(text, "[2J%s%n\\x0");
  CHECK(!strpbrk(text, "\033\r\xff") && !strstr(text, "\nFindings"));
}

static void extremeNumbers(sunTimerProfile* p) {
  CHECK_HAS(wordsOf(p), "run 0 0 s 0.0% 0 s");
  sunTimerProfileSolver(p, "CVODE", "BDF", "dense", "none");
  addLocation(p, 0, 0, 0);
  addNode(p, addEntry(p, 0, 0), "FEVAL", LLONG_MAX, 0);
  addInterval(&p->solvers->timeline, 0, 0, 0, 0);
  p->visit_seconds = 1e300;
  CHECK_HAS(wordsOf(p), "FEVAL 9223372036854775807 0 s 0.0%");
  CHECK(!strstr(reportOf(p), "nan") && !strstr(reportOf(p), "inf"));
  sunTimerFactSetValue(p, &p->values, "error", NAN);
  sunTimerFactSetValue(p, &p->values, "norm", -HUGE_VAL);
  addCount(p, "steps", 1e300);
  CHECK_HAS(wordsOf(p), "error nan norm -inf");
  CHECK(widthOf(reportOf(p)) <= 100);
}

static void figures(void) {
  CHECK_HAS(SUNTIMER_SECONDS(0.99996), "1.00 s");
  CHECK_HAS(SUNTIMER_SECONDS(0.0123449), "12.3 ms");
  CHECK_HAS(SUNTIMER_SECONDS(86400), "86400 s");
  CHECK_HAS(SUNTIMER_SECONDS(2e-10), "0.20 ns");
  CHECK_HAS(SUNTIMER_SECONDS(1e300), "1e+300 s");
  CHECK_HAS(SUNTIMER_PERCENT(1e-9), "<0.1%");
  CHECK_HAS(SUNTIMER_COUNT(2.5), "2.5");
  CHECK_HAS(SUNTIMER_SPAN(86400.001, 86400.002), "86400.001 to 86400.002");
  CHECK_EQUAL(sunTimerShare(3, 2), 1);
  CHECK_EQUAL(sunTimerShare(NAN, 2), 0);
}

int main(void) {
  void (*const tests[])(sunTimerProfile*) = {
      oneSolve,  caveats,           lostTime,    nestedSolvers,  ranks,        threads,
      manyRanks, longSentencesWrap, hostileText, extremeNumbers, limitsOfARun, stepsAndMatrix};
  for (size_t i = 0; i < sizeof tests / sizeof *tests; i++) {
    sunTimerProfile* profile = sunTimerProfileCreate();
    REQUIRE(profile);
    tests[i](profile);
    sunTimerProfileFree(profile);
  }
  figures();
  return checkResult();
}
