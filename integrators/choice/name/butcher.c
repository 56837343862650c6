#include "butcher.h"

#include <stddef.h>
#include <string.h>

#define PREFIX "ARKODE_"

/* clang-format off */
#define ERK(name) {.explicit_name = PREFIX #name}
#define DIRK(name) {.implicit_name = PREFIX #name}
#define PAIR(erk, dirk) {.explicit_name = PREFIX #erk, .implicit_name = PREFIX #dirk}

static const sunTimerButcherRow rows[] = {
    ERK(HEUN_EULER_2_1_2), ERK(BOGACKI_SHAMPINE_4_2_3), ERK(ZONNEVELD_5_3_4),
    ERK(SAYFY_ABURUB_6_3_4), ERK(CASH_KARP_6_4_5), ERK(FEHLBERG_6_4_5), ERK(DORMAND_PRINCE_7_4_5),
    ERK(VERNER_8_5_6), ERK(FEHLBERG_13_7_8), ERK(KNOTH_WOLKE_3_3), ERK(SOFRONIOU_SPALETTA_5_3_4),
    ERK(SHU_OSHER_3_2_3), ERK(VERNER_9_5_6), ERK(VERNER_10_6_7), ERK(VERNER_13_7_8),
    ERK(VERNER_16_8_9), ERK(FORWARD_EULER_1_1), ERK(RALSTON_EULER_2_1_2),
    ERK(EXPLICIT_MIDPOINT_EULER_2_1_2), ERK(RALSTON_3_1_2), ERK(TSITOURAS_7_4_5),
    ERK(SSP_ERK_4_1_2), ERK(SSP_ERK_10_3_4), ERK(KUTTA_RK4a_4_4), ERK(KUTTA_RK4b_4_4),

    DIRK(SDIRK_2_1_2), DIRK(BILLINGTON_3_3_2), DIRK(TRBDF2_3_3_2), DIRK(KVAERNO_4_2_3),
    DIRK(CASH_5_2_4), DIRK(CASH_5_3_4), DIRK(SDIRK_5_3_4), DIRK(KVAERNO_5_3_4), DIRK(KVAERNO_7_4_5),
    DIRK(ESDIRK324L2SA_4_2_3), DIRK(ESDIRK325L2SA_5_2_3), DIRK(ESDIRK32I5L2SA_5_2_3),
    DIRK(ESDIRK436L2SA_6_3_4), DIRK(ESDIRK43I6L2SA_6_3_4), DIRK(QESDIRK436L2SA_6_3_4),
    DIRK(ESDIRK437L2SA_7_3_4), DIRK(ESDIRK547L2SA_7_4_5), DIRK(ESDIRK547L2SA2_7_4_5),
    DIRK(BACKWARD_EULER_1_1), DIRK(IMPLICIT_MIDPOINT_1_2), DIRK(IMPLICIT_TRAPEZOIDAL_2_2),

    PAIR(ARK2_ERK_3_1_2, ARK2_DIRK_3_1_2),
    PAIR(ARK324L2SA_ERK_4_2_3, ARK324L2SA_DIRK_4_2_3),
    PAIR(ARK436L2SA_ERK_6_3_4, ARK436L2SA_DIRK_6_3_4),
    PAIR(ARK437L2SA_ERK_7_3_4, ARK437L2SA_DIRK_7_3_4),
    PAIR(ARK548L2SA_ERK_8_4_5, ARK548L2SA_DIRK_8_4_5),
    PAIR(ARK548L2SAb_ERK_8_4_5, ARK548L2SAb_DIRK_8_4_5),
    PAIR(GKC21_ERK_3_1_2, GKC21_ESDIRK_3_1_2),
    PAIR(ARS222_ERK_3_1_2, ARS222_ESDIRK_3_1_2),
    PAIR(ASCHER_ERK_3_1_2, ASCHER_SDIRK_3_1_2),
    PAIR(SSP_ERK_3_1_2, SSP_DIRK_3_1_2),
    PAIR(SSP_LSPUM_ERK_3_1_2, SSP_LSPUM_SDIRK_3_1_2),
    PAIR(SSP_ERK_4_2_3, ESDIRK_4_2_3),
};
/* clang-format on */

/* Each row has two numbers, of which the even one is for its explicit half. */
enum { TABLE_COUNT = 2 * (sizeof rows / sizeof *rows) };

const sunTimerButcherRow* sunTimerButcherRowOf(int table) { return &rows[table / 2]; }

const char* sunTimerButcherName(int table) {
  const sunTimerButcherRow* row = sunTimerButcherRowOf(table);
  return table % 2 ? row->implicit_name : row->explicit_name;
}

/* A name ends with its order. */
int sunTimerButcherOrder(int table) {
  const char* name = sunTimerButcherName(table);
  return name[strlen(name) - 1] - '0';
}

/* The C library's would follow the locale. */
static int lowerCase(char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; }

static int spells(const char* lower, const char* name) {
  size_t i = 0;
  while (name[i] && lower[i] == lowerCase(name[i])) i++;
  return !name[i] && !lower[i];
}

int sunTimerButcherFind(const char* name) {
  for (int table = 0; table < TABLE_COUNT; table++) {
    const char* known = sunTimerButcherName(table);
    if (known && (spells(name, known) || spells(name, known + strlen(PREFIX)))) return table;
  }
  return -1;
}
