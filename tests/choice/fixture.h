/* A choice and an integrator of the heat equation, new for each test. */
#ifndef TESTS_CHOICE_FIXTURE_H
#define TESTS_CHOICE_FIXTURE_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>
#include <nvector/nvector_serial.h>
#include <sundials/sundials_linearsolver.h>
#include <sunmatrix/sunmatrix_band.h>
#include <sunmatrix/sunmatrix_sparse.h>

#include "choice/driver/driver.h"
#include "heat.h"

extern N_Vector y;
extern SUNTimerChoice choice;
extern void* mem;
extern Seen seen;
extern char message[]; /* what the last attachment printed */

int setUp(void** state);
int tearDown(void** state);
#define TEST(name) cmocka_unit_test_setup_teardown(name, setUp, tearDown)

void renew(void);    /* the integrator */
void offerAll(void); /* but the function */
int attach(const char* text);
void checkSolution(void);
void solve(const char* text); /* with a new integrator */
void refused(const char* text, int status, const char* cause);
void impossible(const char* text, const char* cause);
SUNLinearSolver attachedSolver(void);
SUNMatrix attachedMatrix(void);

int runPatternTests(void);

#endif
