/* Merging and writing the deepest tree needs little stack. The test prints how much. */
#include <pthread.h>

#include "profile/merge.h"
#include "synthetic.h"
#include "write/write.h"

enum { STACK = 1 << 20, MOST = 24 << 10, PAINT = 0x5A };

static const char* top;

static void* mergeAndWrite(void* profile) {
  const sunTimerWriter writers[] = {sunTimerWriteJson, sunTimerWriteText, sunTimerWriteCube};
  const sunTimerProfile* parts[] = {profile, profile};
  top = __builtin_frame_address(0);
  sunTimerProfile* merged = sunTimerMerge(parts, 2);
  FILE* stream = tmpfile();
  REQUIRE(merged && stream);
  for (int i = 0; i < 3; i++) CHECK_EQUAL(writers[i](merged, stream), SUNTIMER_SUCCESS);
  fclose(stream);
  sunTimerProfileFree(merged);
  return NULL;
}

int main(void) {
  sunTimerProfile* profile = sunTimerProfileCreate();
  REQUIRE(profile && sunTimerProfileSolver(profile, "CVODE", "BDF", "dense", "none"));
  addLocation(profile, 0, 0, 0.064);
  addBurst(&profile->solvers->timeline, 40);
  int parent = addEntry(profile, 0, 0.064);
  for (int depth = 2; depth <= SUNTIMER_MAX_DEPTH; depth++)
    parent = addNode(profile, parent, "FEVAL", 1, 0.01);

  char* stack = malloc(STACK);
  pthread_attr_t attributes;
  pthread_t thread;
  REQUIRE(stack && !pthread_attr_init(&attributes));
  memset(stack, PAINT, STACK);
  REQUIRE(!pthread_attr_setstack(&attributes, stack, STACK));
  REQUIRE(!pthread_create(&thread, &attributes, mergeAndWrite, profile) &&
          !pthread_join(thread, NULL));
  const char* deepest = stack;
  while (*deepest == PAINT) deepest++;
  printf("%ld bytes of stack\n", (long)(top - deepest));
  CHECK(top - deepest <= MOST);
  free(stack);
  sunTimerProfileFree(profile);
  return checkResult();
}
