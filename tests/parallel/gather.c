/* The protocol behind SUNTimer_WriteAll, between processes joined by pipes. Whichever allocation
 * fails on whichever rank, all ranks get one status and no message is left over. */
#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

#include <sundials/sundials_timer_group.h>

#include "../support/failing.h"
#include "../timer/check.h"

enum { RANKS = 3, PATIENCE_MS = 120000 };

static int pipes[RANKS][RANKS][2]; /* from, to, end */
static int rank;

static int canRead(int peer, int milliseconds) {
  struct pollfd end = {pipes[peer][rank][0], POLLIN, 0};
  return poll(&end, 1, milliseconds) == 1;
}

/* Each message goes with its length, so that the two sides cannot drift apart unnoticed. */
static int move(void* transport, void* bytes, int count, int peer, int sending) {
  int sent = count;
  (void)transport;
  if (sending) {
    REQUIRE(write(pipes[rank][peer][1], &count, sizeof count) == sizeof count);
    return write(pipes[rank][peer][1], bytes, (size_t)count) != count;
  }
  REQUIRE(canRead(peer, PATIENCE_MS));
  REQUIRE(read(pipes[peer][rank][0], &sent, sizeof sent) == sizeof sent && sent == count);
  for (ssize_t got = 0, more = 0; got < count; got += more) {
    more = read(pipes[peer][rank][0], (char*)bytes + got, (size_t)(count - got));
    REQUIRE(more > 0);
  }
  return 0;
}

/* Checks that all ranks have this status, and returns whether any of them had a failure. */
static int compare(int status, int failed) {
  int any = failed;
  for (int sending = 1; sending >= 0; sending--) {
    for (int peer = 0; peer < RANKS; peer++) {
      int message[2] = {status, failed};
      if (peer != rank) move(NULL, message, sizeof message, peer, sending);
      CHECK_EQUAL(message[0], status);
      any |= message[1];
    }
  }
  return any;
}

static int writeAll(const char* target, int lacks_grid) {
  const int grid[] = {RANKS, 1, rank};
  return SUNTimer_WriteGroup(move, NULL, rank, RANKS, 1, lacks_grid ? NULL : grid, target);
}

static void checkFile(void) {
  static char text[1 << 14];
  FILE* stream = fopen("gather.json", "rb");
  REQUIRE(stream && fread(text, 1, sizeof text - 1, stream) > 0);
  fclose(stream);
  CHECK_HAS(text, "\"TIMER_11\": {\"calls\": 6,");
  CHECK_HAS(text, "{\"rank\": 2, \"coords\": [2]}");
  CHECK_HAS(text, "\"ranks\": 3");
  remove("gather.json");
}

static void takePart(void) {
  for (int i = 0; i <= rank; i++) SUNDIALS_TIMED_FUNCTION(11, (void)0);
  for (int victim = 0; victim < 2; victim++) {
    for (int nth = 1, failed = 1; failed; nth++) {
      failAllocation(rank == victim ? nth : 0);
      const int status = writeAll("gather.json", 0);
      failed = compare(status, allocationFailed());
      CHECK(status == SUNTIMER_SUCCESS || (failed && status == SUNTIMER_ERR_MEMORY));
      if (rank == 0 && !status) checkFile();
    }
  }
  CHECK_EQUAL(writeAll("gather.json", rank == 2), SUNTIMER_ERR_MEMORY);
  CHECK_EQUAL(writeAll(NULL, 0), SUNTIMER_ERR_ARGUMENT);
  CHECK_EQUAL(writeAll(rank ? NULL : "no folder/gather.json", 0), SUNTIMER_ERR_WRITE);
  for (int peer = 0; peer < RANKS; peer++) CHECK(!canRead(peer, 0));
}

static int broken(void* transport, void* bytes, int count, int peer, int sending) {
  (void)transport, (void)bytes, (void)count, (void)peer, (void)sending;
  return 1;
}

int main(void) {
  int status = 0;
  for (int i = 0; i < RANKS * RANKS; i++) REQUIRE(pipe(pipes[i / RANKS][i % RANKS]) == 0);
  for (int child = 1; child < RANKS && rank == 0; child++) {
    if (fork() == 0) rank = child;
  }
  takePart();
  CHECK_EQUAL(SUNTimer_WriteGroup(broken, NULL, rank, RANKS, 0, NULL, "stdout"), SUNTIMER_ERR_MPI);
  CHECK_EQUAL(SUNTimer_WriteGroup(broken, NULL, 3, RANKS, 0, NULL, "stdout"),
              SUNTIMER_ERR_ARGUMENT);
  while (wait(&status) > 0) CHECK_EQUAL(status, 0);
  return checkResult();
}
