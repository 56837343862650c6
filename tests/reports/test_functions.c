/* The section on the hottest functions says what arithmetic says about samples made by hand. */
#include <stdlib.h>

#include "synthetic.h"

static sunTimerSampledFunction* addFunction(sunTimerProfile* profile, const char* name,
                                            const char* object, sunTimerStackPlace place,
                                            double self_seconds, double seconds) {
  sunTimerSampledFunction* all =
      sunTimerGrow(profile->functions, profile->function_count, sizeof *all);
  REQUIRE(all);
  profile->functions = all;
  all[profile->function_count] =
      (sunTimerSampledFunction){.name = sunTimerProfileString(profile, name),
                                .object = sunTimerProfileString(profile, object),
                                .place = (int)place,
                                .self_seconds = self_seconds,
                                .seconds = seconds};
  return &all[profile->function_count++];
}

static void placesByFallingShare(sunTimerProfile* p) {
  addFunction(p, "main", "model", SUNTIMER_PLACE_OUTSIDE, 0, 1);
  addFunction(p, "plot", "model", SUNTIMER_PLACE_OUTSIDE, 1, 1);
  addFunction(p, "wrapper", "model", SUNTIMER_PLACE_FUNCTION, 0, 7);
  sunTimerSampledFunction* rhs = addFunction(p, "rhs", "model", SUNTIMER_PLACE_FUNCTION, 2, 7);
  rhs->caller = sunTimerProfileString(p, "wrapper");
  rhs->file = "/src/model.c";
  rhs->line = 12;
  addFunction(p, "exp", "libm.so.6", SUNTIMER_PLACE_FUNCTION, 4.95, 4.95);
  addFunction(p, "slight", "model", SUNTIMER_PLACE_FUNCTION, 0.05, 0.05);
  addFunction(p, SUNTIMER_OTHER_FUNCTIONS, "", SUNTIMER_PLACE_JACOBIAN, 2, 2);
  addFunction(p, SUNTIMER_OTHER_FUNCTIONS, "", SUNTIMER_PLACE_INTEGRATOR, 1e-6, 1e-6);
  p->stack_samples = 2500;
  const char* text = wordsOf(p);
  CHECK_HAS(
      text,
      "in the function ~70.0% rhs ~70.0% ~20.0% model model.c:12 exp ~49.5% ~49.5% "
      "libm in the Jacobian ~20.0% outside the solvers ~10.0% plot ~10.0% ~10.0% "
      "model in the integrator <0.1% ~ Estimated from 2500 stack samples, as shares of 10.0 s");
  CHECK_LACKS(text, "rough");
  CHECK_LACKS(text, "Call tree");
}

static void strippedCode(sunTimerProfile* p) {
  addFunction(p, SUNTIMER_UNNAMED, "model", SUNTIMER_PLACE_OUTSIDE, 1, 1);
  p->stack_samples = 20;
  CHECK_HAS(wordsOf(p), "no solver's name on any stack ~100.0%");
  CHECK_HAS(wordsOf(p), "they are rough. model is stripped of its names.");
}

static void pythonCallbacks(sunTimerProfile* p) {
  sunTimerFactSetText(p, &p->meta, "command", "python model.py");
  addFunction(p, "_PyEval_EvalFrameDefault", "python3", SUNTIMER_PLACE_FUNCTION, 1, 3);
  addFunction(p, SUNTIMER_UNNAMED, "python3", SUNTIMER_PLACE_FUNCTION, 2, 2);
  addFunction(p, "_PyEval_EvalFrameDefault", "python3", SUNTIMER_PLACE_OUTSIDE, 1, 1);
  CHECK_HAS(wordsOf(p), "About 75.0% is in callbacks that the Python interpreter runs.");
  CHECK_HAS(wordsOf(p), "py-spy record --subprocesses -o python.svg -- python model.py");
  CHECK_LACKS(wordsOf(p), "stripped");
}

static void pythonAlone(sunTimerProfile* p) {
  sunTimerFactSetValue(p, &p->meta, "attached", 4194000);
  addFunction(p, "_PyEval_EvalFrameDefault", "libpython3.so", SUNTIMER_PLACE_OUTSIDE, 3, 4);
  addFunction(p, "dgemm", "libblas.so", SUNTIMER_PLACE_OUTSIDE, 1, 1);
  CHECK_HAS(wordsOf(p), "About 75.0% is in the Python interpreter.");
  CHECK_HAS(wordsOf(p), "py-spy top --subprocesses --pid 4194000");
}

int main(void) {
  void (*const tests[])(sunTimerProfile*) = {placesByFallingShare, strippedCode, pythonCallbacks,
                                             pythonAlone};
  for (size_t i = 0; i < sizeof tests / sizeof *tests; i++) {
    sunTimerProfile* profile = sunTimerProfileCreate();
    addLocation(profile, 0, 0, 10);
    tests[i](profile);
    sunTimerProfileFree(profile);
  }
  return checkResult();
}
