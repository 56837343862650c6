/* A choice as people type it has one standard name, and a bad one gets its cause. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <string.h>

#include <cmocka.h>

#include "choice/name/spec.h"

static void spellingsGiveTheStandardName(void** state) {
  static const char* const cases[][2] = {
      {"KLU", "klu"},
      {"band+none", "band"},
      {"spgmr", "spgmr+none"},
      {"\xEF\xBB\xBFpcg\xC2\xA0+user\r\n", "pcg+user"},
      {"\t SPGMR + Band : Side = RIGHT : maxl=010: ", "spgmr+band:maxl=10:side=right"},
      {"band:ml=2:mu=2", "band:bandwidth=2"},
      {"band:ml=0:jacobian=DQ", "band:ml=0:jacobian=dq"},
      {"OWN:MaxOrd=2:jacobian=dq", "own:jacobian=dq:maxord=2"},
      {"spgmr+ILUT:fill=2.50:drop=.1E-4:ordering=AMD",
       "spgmr+ilut:ordering=amd:drop=1e-05:fill=2.5"},
      {"klu: Pattern = C:\\My Runs\\\xC3\xA4,1.mtx :maxord=3",
       "klu:maxord=3:pattern=C:\\My Runs\\\xC3\xA4,1.mtx"},
      {"spbcgs:maxl=3:maxl=3", "spbcgs+none:maxl=3"},
      {"sptfqmr+band:jacobian=user:ml=999999999:mu=1000000000:side=right:maxl=1000",
       "sptfqmr+band:maxl=1000:side=right:mu=1000000000:ml=999999999:jacobian=user"}};
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
    sunTimerSpec spec;
    char why[CHOICE_MESSAGE_SIZE];
    char name[CHOICE_NAME_SIZE];
    if (sunTimerSpecParse(cases[i][0], &spec, why)) fail_msg("%s: %s", cases[i][0], why);
    sunTimerSpecName(&spec, name);
    assert_string_equal(name, cases[i][1]);
  }
}

static void refused(const char* text, const char* cause) {
  sunTimerSpec spec;
  char why[CHOICE_MESSAGE_SIZE];
  assert_int_equal(sunTimerSpecParse(text, &spec, why), -1);
  if (!strstr(why, cause)) fail_msg("%s: '%s' is not in '%s'", text, cause, why);
}

static void badTextsGetTheirCause(void** state) {
  refused("", "no solver (own, dense, band, klu, spgmr, spfgmr, spbcgs, sptfqmr or pcg)");
  refused("sp gmr", "unknown solver 'sp gmr'");
  refused("\x1b[2J%s\xff", "unknown solver '?[2j%s?'");
  refused("spgmr+", "no preconditioner (none, band, user, jacobi, ilu or ilut)");
  refused("spgmr+band+user", "unknown preconditioner 'band+user'");
  refused("band,klu", "give one choice");
  refused("spgmr:restarts=2", "unknown option 'restarts'");
  refused("spgmr:maxl", "from 1 to 1000, not ''");
  refused("spgmr:maxl=0", "not '0'");
  refused("spgmr:maxl=1001", "not '1001'");
  refused("spgmr:maxl=5.5", "not '5.5'");
  refused("spgmr:maxl=5=6", "not '5=6'");
  refused("spgmr+ilut:drop=nan", "drop is a number from 0 to 1, not 'nan'");
  refused("spgmr+ilut:drop=1e", "not '1e'");
  refused("spgmr+ilut:fill=0.5", "fill is a number from 1 to 1000");
  refused("klu:pattern= ", "needs the name of a file");
  refused("klu:pattern", "needs the name of a file");
  refused("band:mu=-1", "not '-1'");
  refused("band:mu=99999999999999999999999", "mu is a whole number");
  refused("band:mu=1:bandwidth=2", "bandwidth contradicts");
  refused("spgmr+user:side=up", "unknown side 'up' (left, right or both)");
}

static void optionsWithoutEffectAreRefused(void** state) {
  refused("klu+band", "takes no preconditioner");
  refused("dense:maxl=5", "maxl is for spgmr, spfgmr, spbcgs, sptfqmr, pcg");
  refused("spgmr+user:bandwidth=2", "for band, +band");
  refused("own+ilu", "own takes no preconditioner");
  refused("spgmr+ilu:drop=0.1", "drop is for +ilut");
  refused("band:ordering=amd", "ordering is for klu, +ilut");
  refused("klu:library=lapack", "library is for dense, band");
  refused("dense:pattern=a", "pattern is for band, klu, +band, +jacobi, +ilu, +ilut");
  refused("spgmr:side=left", "side is for +band, +user");
  refused("spfgmr+user:side=left", "right only");
  refused("pcg+user:side=right", "left only");
  refused("spgmr+band:side=both", "needs +user");
}

static void theLengthIsLimited(void** state) {
  char text[CHOICE_MAX_TEXT + 2] = {0};
  memset(text, 'x', CHOICE_MAX_TEXT);
  refused(text, "or pcg)");
  text[CHOICE_MAX_TEXT] = 'x';
  refused(text, "at most 256 bytes");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(spellingsGiveTheStandardName), cmocka_unit_test(badTextsGetTheirCause),
      cmocka_unit_test(optionsWithoutEffectAreRefused), cmocka_unit_test(theLengthIsLimited)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
