/* One round of the stress test. ./round SEED TALLIES mixes threads, forks, signals, exceptions,
 * cancellations and full disks as the seed says, and keeps its own count in that file. */
#include <dlfcn.h>
#include <fcntl.h>
#include <pthread.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csetjmp>
#include <csignal>
#include <random>
#include <string>
#include <thread>
#include <vector>

#include "../faults/programs/model.h"
#include "tally.h"

namespace {

enum Surprise { NONE, THROW, JUMP, CANCEL, FORK };
enum End { EXIT, QUIT, EXEC, DISMISSED, SIGKILLED, HANDLER_EXITS, HANDLER_QUITS, TERMINATED, ENDS };
enum { OWN_STATUS = 3, WRONG_STATUS = 4, MAX_DEPTH = 2, ENOUGH_PROCESSES = 6 };

char** arguments;
Tally *tallies, *mine;
int depth;
int idle_pipe = -1; /* by which a child asks its parent to end it */
std::atomic<bool> ending;

thread_local std::minstd_rand chance; /* NOLINT(cert-err58-cpp): it does not throw */
thread_local Surprise surprise;
thread_local long surprise_at;
thread_local bool runs_on;
thread_local std::jmp_buf back;

unsigned draw(unsigned bound) { return (unsigned)(chance() >> 8) % bound; }
void forkChild();
[[noreturn]] void live(unsigned seed);

[[noreturn]] void waitForEver() {
  for (;;) pause();
}

/* After an exec a process finds its row again. */
Tally* takeTally() {
  for (Tally* tally = tallies; tally < tallies + MAX_PROCESSES; tally++) {
    int64_t unused = 0;
    if (tally->pid == getpid() || tally->pid.compare_exchange_strong(unused, getpid()))
      return tally;
  }
  return nullptr;
}

void inRightHandSide() {
  mine->calls++;
  if (runs_on && ending) mine->late_calls++;
  if (rhs_calls != surprise_at) return;
  if (surprise == THROW) throw 1;
  if (surprise == JUMP) std::longjmp(back, 1);
  if (surprise == FORK) forkChild();
  if (surprise == CANCEL) waitForEver();
}

/* A solver that adds its steps to the tally when it goes, also in a cancellation. */
struct Solver {
  Model model = create();
  ~Solver() {
    long steps = 0;
    CVodeGetNumSteps(model.cvode, &steps);
    mine->steps += steps;
    destroy(model);
  }
};

void solveWith(Surprise what) {
  Solver solver;
  surprise = what;
  surprise_at = rhs_calls + 1 + draw(40);
  try {
    if (!setjmp(back)) solve(solver.model, 1 + draw(20));
  } catch (int) {
    surprise = NONE;
  }
}

/* It blocks SIGTERM, which is for the thread that ends the process. */
template <class Work> std::thread startThread(Work work) {
  sigset_t term, before;
  sigemptyset(&term);
  sigaddset(&term, SIGTERM);
  pthread_sigmask(SIG_BLOCK, &term, &before);
  std::thread thread([work, seed = 1 + draw(1 << 20)] {
    chance.seed(seed);
    work();
  });
  pthread_sigmask(SIG_SETMASK, &before, nullptr);
  return thread;
}

/* The request is pending all along, so it meets any point of cancellation in the timer's code. The
 * thread's own are in the right-hand side, or after the solve. */
void cancelThread() {
  std::thread thread = startThread([] {
    pthread_cancel(pthread_self());
    for (unsigned i = draw(4); i > 0; i--) solveWith(NONE);
    solveWith(draw(2) ? CANCEL : NONE);
    pthread_testcancel();
  });
  thread.join();
}

void setDiskFull(bool full) {
  rlimit limit;
  getrlimit(RLIMIT_FSIZE, &limit);
  limit.rlim_cur = full ? draw(600) : limit.rlim_max;
  setrlimit(RLIMIT_FSIZE, &limit);
}

void onAlarm(int) {}

void startAlarms() {
  struct sigaction action = {};
  action.sa_handler = onAlarm;
  sigaction(SIGALRM, &action, nullptr);
  const itimerval often = {{0, 300}, {0, 100}};
  setitimer(ITIMER_REAL, &often, nullptr);
}

void writeReport() {
  using Write = int (*)(const char*);
  const auto write = reinterpret_cast<Write>(dlsym(RTLD_DEFAULT, "SUNTimer_Write"));
  write(draw(2) ? "asked.txt" : "asked.cubex");
}

void act() {
  switch (draw(12)) {
  case 0: return solveWith(THROW);
  case 1: return solveWith(JUMP);
  case 2: return solveWith(FORK);
  case 3: return forkChild();
  case 4: return cancelThread();
  case 5: return setDiskFull(draw(2));
  case 6: return startAlarms();
  case 7: return writeReport();
  default: return solveWith(NONE);
  }
}

void forkChild() {
  const unsigned seed = 1 + draw(1 << 20);
  int idle[2], status = 0;
  char byte = 0;
  if (depth == MAX_DEPTH || tallies[ENOUGH_PROCESSES].pid || pipe2(idle, O_CLOEXEC)) return;
  const pid_t child = fork();
  if (child == 0) {
    depth++;
    idle_pipe = idle[1];
    live(seed);
  }
  /* Other children may hold the pipe too, so each sends a byte. */
  close(idle[1]);
  while (read(idle[0], &byte, 1) < 0 && errno == EINTR) continue;
  close(idle[0]);
  if (byte == DISMISSED) kill(child, SIGTERM);
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
  for (const Tally* tally = tallies; tally < tallies + MAX_PROCESSES; tally++) {
    if (tally->pid == child && tally->status != status) _exit(WRONG_STATUS);
  }
}

/* NOLINTNEXTLINE(bugprone-signal-handler,cert-sig30-c,cert-msc54-cpp): as programs do */
void exitInHandler(int) { exit(OWN_STATUS); }
void quitInHandler(int) { _exit(OWN_STATUS); }

[[noreturn]] void solveUntilSignal(End end) {
  sigevent event = {};
  timer_t timer;
  event.sigev_notify = SIGEV_SIGNAL;
  event.sigev_signo = SIGTERM;
  signal(SIGTERM, end == HANDLER_EXITS   ? exitInHandler
                  : end == HANDLER_QUITS ? quitInHandler
                                         : SIG_DFL);
  mine->cut++;
  mine->killed = end == TERMINATED;
  const itimerspec soon = {{0, 0}, {0, 1000 * (1 + (long)draw(1500))}};
  timer_create(CLOCK_MONOTONIC, &event, &timer);
  timer_settime(timer, 0, &soon, nullptr);
  for (;;) solveWith(draw(4) ? NONE : JUMP);
}

void leaveThreadRunning() {
  mine->cut++;
  startThread([] {
    runs_on = true;
    for (;;) solveWith(NONE);
  }).detach();
}

[[noreturn]] void finish() {
  End end = static_cast<End>(draw(ENDS));
  if ((end == DISMISSED && idle_pipe < 0) || (end == EXEC && arguments[3])) end = EXIT;
  const itimerval never = {};
  setitimer(ITIMER_REAL, &never, nullptr);
  const bool disk_full = end != EXEC && draw(10) == 0;
  setDiskFull(disk_full);
  mine->lost = disk_full || end == SIGKILLED;
  mine->status = end == SIGKILLED                        ? SIGKILL
                 : end == DISMISSED || end == TERMINATED ? SIGTERM
                                                         : OWN_STATUS << 8;
  if (draw(5) == 0) leaveThreadRunning();
  solveWith(NONE);
  ending = true;
  const char byte = static_cast<char>(end);
  if (idle_pipe >= 0 && write(idle_pipe, &byte, 1) != 1) _exit(WRONG_STATUS);

  if (end == EXIT) exit(OWN_STATUS);
  if (end == QUIT) _exit(OWN_STATUS);
  if (end == SIGKILLED) raise(SIGKILL);
  if (end == EXEC) {
    execl(arguments[0], arguments[0], std::to_string(1 + draw(1 << 20)).c_str(), arguments[2],
          "again", nullptr);
  }
  if (end == DISMISSED) waitForEver();
  solveUntilSignal(end);
}

void live(unsigned seed) {
  chance.seed(seed);
  chance.discard(3); /* the first numbers of neighbouring seeds are alike */
  mine = takeTally();
  sigset_t none;
  sigemptyset(&none);
  pthread_sigmask(SIG_SETMASK, &none, nullptr);
  const auto actSeveralTimes = [] {
    for (unsigned i = draw(depth ? 3 : 5); i > 0; i--) act();
  };
  std::vector<std::thread> threads;
  for (unsigned i = draw(3); i > 0; i--) threads.push_back(startThread(actSeveralTimes));
  actSeveralTimes();
  for (std::thread& thread : threads) thread.join();
  finish();
}

} // namespace

int main(int, char** argv) {
  arguments = argv;
  depth = argv[3] ? MAX_DEPTH : 0;
  tallies = static_cast<Tally*>(mmap(nullptr, MAX_PROCESSES * sizeof(Tally), PROT_READ | PROT_WRITE,
                                     MAP_SHARED, open(argv[2], O_RDWR | O_CLOEXEC), 0));
  in_rhs = inRightHandSide;
  live(static_cast<unsigned>(strtoul(argv[1], nullptr, 10)));
}
