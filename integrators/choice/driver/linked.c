#include "linked.h"

#include <string.h>

#include <nvector/nvector_serial.h>
#include <sunlinsol/sunlinsol_band.h>
#include <sunlinsol/sunlinsol_dense.h>
#include <sunlinsol/sunlinsol_pcg.h>
#include <sunlinsol/sunlinsol_spbcgs.h>
#include <sunlinsol/sunlinsol_spfgmr.h>
#include <sunlinsol/sunlinsol_spgmr.h>
#include <sunlinsol/sunlinsol_sptfqmr.h>
#include <sunmatrix/sunmatrix_sparse.h>
#ifdef SUNTIMER_CHOICE_KLU
#include <sunlinsol/sunlinsol_klu.h>
#endif
#ifdef SUNTIMER_CHOICE_LAPACK
#include <sunlinsol/sunlinsol_lapackband.h>
#include <sunlinsol/sunlinsol_lapackdense.h>
#endif

#define LINK_ROW(result, function, parameters) CHOICE_LINK(function)

/* clang-format off */
static const sunTimerLink common[] = {
    SUNTIMER_OBJECT_FUNCTIONS(LINK_ROW)
    CHOICE_LINK(SUNLinSol_Dense) CHOICE_LINK(SUNLinSol_SPGMR) CHOICE_LINK(SUNLinSol_SPFGMR)
    CHOICE_LINK(SUNLinSol_SPBCGS) CHOICE_LINK(SUNLinSol_SPTFQMR) CHOICE_LINK(SUNLinSol_PCG)
#ifdef SUNTIMER_CHOICE_KLU
    SUNTIMER_KLU_FUNCTIONS(LINK_ROW) SUNTIMER_ORDERING_FUNCTIONS(LINK_ROW) CHOICE_LINK(SUNLinSol_KLU)
#endif
#ifdef SUNTIMER_CHOICE_LAPACK
    CHOICE_LINK(SUNLinSol_LapackDense) CHOICE_LINK(SUNLinSol_LapackBand)
#endif
    {.name = NULL}};
/* clang-format on */

static sunTimerCallback findIn(const sunTimerLink* links, const char* name) {
  while (links->name && strcmp(links->name, name) != 0) links++;
  return links->address;
}

sunTimerCallback sunTimerLinkedFind(const void* package, const char* name) {
  const sunTimerLinkedPackage* linked = package;
  sunTimerCallback function = linked->backward_links ? findIn(linked->backward_links, name) : NULL;
  if (!function) function = findIn(linked->links, name);
  return function ? function : findIn(common, name);
}
