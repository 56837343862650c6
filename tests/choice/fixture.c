#include "fixture.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#ifndef SUN_COMM_NULL
#define SUN_COMM_NULL NULL
#endif

static SUNContext context;
N_Vector y;
SUNTimerChoice choice;
void* mem;
Seen seen;
char message[2048];

void renew(void) {
  if (mem) packageFree(mem);
  seen = (Seen){.kind = -1};
  heatExact(0, y);
  mem = packageCreate(y, &seen);
}

int setUp(void** state) {
  unsetenv("SUNTIMER_SOLVER");
  unsetenv("SUNTIMER_SAVE_PATTERN");
  SUNContext_Create(SUN_COMM_NULL, &context);
  y = N_VNew_Serial(HEAT_POINTS, context);
  choice = SUNTimerChoice_Create(y);
  mem = NULL;
  renew();
  return 0;
}

int tearDown(void** state) {
  packageFree(mem);
  SUNTimerChoice_Free(&choice);
  N_VDestroy(y);
  return SUNContext_Free(&context);
}

void offerAll(void) {
  SUNTimerChoice_SetBandwidths(choice, 1, 1);
  SUNTimerChoice_SetSparsity(choice, 3 * HEAT_POINTS, CSC_MAT);
  packageOffer(choice);
}

/* Attaches, and leaves what that printed in `message`. */
int attach(const char* text) {
  FILE* log = tmpfile();
  const int saved = dup(STDERR_FILENO);
  dup2(fileno(log), STDERR_FILENO);
  const int status = packageAttach(choice, mem, text);
  dup2(saved, STDERR_FILENO);
  close(saved);
  rewind(log);
  message[fread(message, 1, sizeof message - 1, log)] = '\0';
  fclose(log);
  return status;
}

void checkSolution(void) {
  assert_int_equal(packageSolve(mem, 3, y), 0);
  N_Vector error = N_VClone(y);
  heatExact(3, error);
  N_VLinearSum(1, y, -1, error, error);
  assert_true(N_VL1Norm(error) < 2e-3 * HEAT_POINTS);
  N_VDestroy(error);
}

void solve(const char* text) {
  renew();
  if (attach(text) || *message) fail_msg("%s: %s", text, message);
  checkSolution();
}

void refused(const char* text, int status, const char* cause) {
  assert_int_equal(attach(text), status);
  if (!strstr(message, cause)) fail_msg("'%s' is not in: %s", cause, message);
  assert_ptr_equal(strchr(message, '\n'), message + strlen(message) - 1);
}

void impossible(const char* text, const char* cause) {
  refused(text, SUNTIMER_CHOICE_ERR_IMPOSSIBLE, cause);
}

SUNLinearSolver attachedSolver(void) { return choice->attached->attachment->solver; }

SUNMatrix attachedMatrix(void) { return choice->attached->attachment->matrix; }
