/* Checks the run files given as arguments, for the tests that are written in Python. */
#include "fixtures/run.h"

static void filesAreValid(void** state) {
  for (char** path = *state; *path; path++) {
    nowTrying("%s", *path);
    runLoad(*path);
  }
}

int main(int argc, char** argv) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test_prestate_setup_teardown(filesAreValid, NULL, runForget, argv + 1)};
  return argc < 2 || cmocka_run_group_tests(tests, NULL, NULL);
}
