/* For test_names.py: each argument names a timer, and the i-th is visited i times in a solve. The
 * last one also names all else that a user can name. */
#include "decay.h"

int main(int argc, char** argv) {
  const char* last = argv[argc - 1];
  const int size = 1, place = 0;
  static Decay decay;
  for (int i = 1; i < argc; i++) {
    const int timer = SUNTimer_Register(argv[i]);
    REQUIRE(timer >= 0);
    for (int visit = 0; visit < i; visit++) SUNDIALS_TIMED_FUNCTION(timer, decaySolve(&decay, 1));
  }
  CHECK_EQUAL(SUNTimer_SetLabel(last, last), SUNTIMER_SUCCESS);
  CHECK_EQUAL(SUNTimer_SetValue(last, 1), SUNTIMER_SUCCESS);
  CHECK_EQUAL(SUNTimer_AddTopology(last, 1, &size, NULL, &place), SUNTIMER_SUCCESS);
  for (int i = 0; i < 2; i++) CHECK_EQUAL(SUNTimer_SetComponentName(i, last), SUNTIMER_SUCCESS);
  return checkResult();
}
