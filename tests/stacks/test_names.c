/* Symbols as GCC, gfortran, Intel's and LLVM's compilers make them, and what people call them. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "stacks/names.h"

static const char* const cases[][2] = {
    {"rhs", "rhs"},
    {"rhs.constprop.0.isra.0", "rhs"},
    {"exp@@GLIBC_2.29", "exp"},
    {"_ZN7Cantera12BulkKinetics9updateROPEv", "Cantera::BulkKinetics::updateROP"},
    {"_ZNK5model4PipeclEd", "model::Pipe::operator()"},
    {"_ZN5model4PipeD2Ev.cold", "model::Pipe::~Pipe"},
    {"_ZN5model4fluxIdLi3EEET_S1_", "model::flux"},
    {"_ZN12_GLOBAL__N_14stepEv", "step"},
    {"_ZZ4mainENKUldE_clEd", "main::lambda::operator()"},
    {"_ZNSt6vectorIdSaIdEEixEm", "std::vector::operator[]"},
    {"_ZltRK1AS1_", "operator<"},
    {"_Znwm", "operator new"},
    {"_Zbroken", "_Zbroken"},
    {"__chemistry_MOD_rates", "chemistry::rates"},
    {"chemistry_mp_rates_", "chemistry::rates"},
    {"_QMchemistryPrates", "chemistry::rates"},
    {"dgetrf_", "dgetrf"},
    {"MAIN__", "(main program)"},
    {"", ""}};

int main(void) {
  int failed = 0;
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
    char* name = plainName(cases[i][0]);
    if (strcmp(name, cases[i][1]) != 0) {
      printf("%s became %s, not %s\n", cases[i][0], name, cases[i][1]);
      failed = 1;
    }
    free(name);
  }
  return failed;
}
