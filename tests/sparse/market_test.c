/* A pattern file as people and other programs save it reads the same, and a bad one gets its cause.
 */
#include <string.h>

#include "network.h"
#include "sparse/market.h"

#define BANNER "%%MatrixMarket matrix coordinate pattern general\n"

static char text[512]; /* the cause, or the file that was written back */

static int readAndWrite(const char* content) {
  sunTimerSparse pattern = {.start = NULL};
  FILE* file = tmpfile();
  fputs(content, file);
  rewind(file);
  const int result = sunTimerMarketRead(file, 3, &pattern, text, sizeof text);
  fclose(file);
  if (result) return result;
  file = tmpfile();
  sunTimerMarketWrite(file, &pattern);
  rewind(file);
  text[fread(text, 1, sizeof text - 1, file)] = '\0';
  fclose(file);
  sunTimerSparseFree(&pattern);
  return 0;
}

static void allFormsGiveOnePattern(void** state) {
  static const char* const forms[] = {
      BANNER "3 3 3\n3 1\n2 2\n1 3\n", BANNER "3 3 4\n1 3\n2 2\n1 3\n3 1",
      ("\xEF\xBB\xBF%%MATRIXMARKET Matrix Coordinate Real General\r\n% a remark\r\n\r\n"
       " 3\t3  3 \r\n3 1 2.5\r\n2 2 0\r\n1 3 -1e-3\r\n\r\n"),
      "%%MatrixMarket matrix coordinate integer symmetric\r3 3 2\r3 1 7\r2 2 1\r"};
  for (size_t i = 0; i < sizeof forms / sizeof *forms; i++) {
    if (readAndWrite(forms[i])) fail_msg("form %zu: %s", i, text);
    assert_string_equal(text, forms[0]);
  }
}

static void refused(const char* content, const char* cause) {
  assert_int_equal(readAndWrite(content), -1);
  if (!strstr(text, cause)) fail_msg("'%s' is not in '%s'", cause, text);
}

static void badFilesGetTheirCause(void** state) {
  refused("", "does not begin with '%%MatrixMarket matrix coordinate'");
  refused("%%MatrixMarket matrix array real general\n3 3\n", "does not begin");
  refused(BANNER "3 3\n", "line 2 does not give");
  refused(BANNER "4 4 0\n", "it is 4 by 4, but there are 3 unknowns");
  refused(BANNER "3 3 1\n0 1\n", "line 3 is no row and column from 1 to 3");
  refused(BANNER "3 3 1\n1 99999999999999999999999\n", "line 3");
  refused(BANNER "3 3 1\n1 2.5\n", "line 3");
  refused(BANNER "3 3 999999999999\n1 1\n", "announces 999999999999 entries but has 1");
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(allFormsGiveOnePattern),
                                     cmocka_unit_test(badFilesGetTheirCause)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
