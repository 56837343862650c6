/* For test_names.py: the file `names` holds names with zeros between them, and the i-th timer is
 * visited i times. The last name also goes to all else that a user can name. */
#include "decay.h"

int main(void) {
  static char names[4096];
  static Decay decay;
  const char* last = names;
  const int size = 1, place = 0;
  FILE* file = fopen("names", "rb");
  REQUIRE(file && fread(names, 1, sizeof names - 2, file) > 0);
  fclose(file);

  int visits = 0;
  for (const char* name = names; *name; name += strlen(name) + 1) {
    const int timer = SUNTimer_Register(name);
    REQUIRE(timer >= 0);
    for (int i = ++visits; i > 0; i--) SUNDIALS_TIMED_FUNCTION(timer, decaySolve(&decay, 1));
    last = name;
  }
  CHECK_EQUAL(SUNTimer_SetLabel(last, last), SUNTIMER_SUCCESS);
  CHECK_EQUAL(SUNTimer_SetValue(last, 1), SUNTIMER_SUCCESS);
  CHECK_EQUAL(SUNTimer_AddTopology(last, 1, &size, NULL, &place), SUNTIMER_SUCCESS);
  for (int i = 0; i < 2; i++) CHECK_EQUAL(SUNTimer_SetComponentName(i, last), SUNTIMER_SUCCESS);
  return checkResult();
}
