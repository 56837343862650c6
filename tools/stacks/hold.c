/* Holds a thread with ptrace, and repairs the system call that the stop may have cut short. */
#include "hold.h"

#if CAN_HOLD_THREADS
#include <errno.h>
#include <linux/major.h>
#include <signal.h>
#include <sys/ptrace.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/sysmacros.h>
#include <sys/user.h>
#include <sys/wait.h>
#include <unistd.h>

#include "folder.h"
#include "proc.h"

/* Results that stay inside the kernel. After the second, it makes the call again, unless a handler
 * runs first; the program then gets EINTR, as it would without us. */
enum { KERNEL_RESTART = -512, KERNEL_RESTART_UNLESS_HANDLED = -514 };

enum { SYSTEM_CALL_STOP = SIGTRAP | 0x80, SYSTEM_CALL_BYTES = 2, CODE_SEGMENT_64_BIT = 0x33 };

enum { ANY_STOP = WEXITED | WSTOPPED | __WALL | __WNOTHREAD };
enum { LONGEST_POLL_MICROSECONDS = 4096 };
enum { KERNEL_LOG_MINOR = 11 }; /* /dev/kmsg, which gives one record at a time */

typedef struct user_regs_struct Registers;

static long request(int what, const Hold* hold, long data) {
  return ptrace(what, hold->thread, NULL, (void*)data);
}

static int isOwnChild(pid_t thread) {
  return (pid_t)statusNumber(thread, "PPid", 10) == getpid() &&
         (pid_t)statusNumber(thread, "Tgid", 10) == thread;
}

/* It waits for any thread, since exec changes a thread's id. It does not consume the stop, so that
 * the stop's signal is delivered even if this process dies. */
static HoldResult waitForStop(Hold* hold) {
  siginfo_t info = {0};
  while (waitid(P_ALL, 0, &info, ANY_STOP | WNOWAIT) != 0) {
    if (errno != EINTR) return HOLD_GONE;
  }
  hold->thread = info.si_pid;
  hold->stop = info.si_status;
  if (info.si_code == CLD_TRAPPED) return HOLD_STOPPED;
  if (isOwnChild(hold->thread)) return HOLD_CHILD_ENDED;
  waitid(P_PID, (id_t)hold->thread, &info, ANY_STOP | WNOHANG); /* hands it to its parent */
  return HOLD_GONE;
}

HoldResult holdThread(pid_t thread, Hold* hold) {
  *hold = (Hold){.thread = thread};
  if (request(PTRACE_SEIZE, hold, PTRACE_O_TRACEEXIT | PTRACE_O_TRACESYSGOOD) != 0)
    return errno == EPERM || errno == EACCES ? HOLD_FORBIDDEN : HOLD_GONE;
  request(PTRACE_INTERRUPT, hold, 0);
  return waitForStop(hold);
}

/* Returns whether the thread is at a system call. */
static int readSystemCall(const Hold* hold, Registers* call) {
  return request(PTRACE_GETREGS, hold, (long)call) == 0 && (long long)call->orig_rax >= 0;
}

int isAtSystemCall(const Hold* hold) {
  Registers call;
  return readSystemCall(hold, &call);
}

/* The signal that the thread was about to get when it stopped, or 0. */
static int pendingSignal(const Hold* hold) { return hold->stop < NSIG ? hold->stop : 0; }

/* Such a signal reaches a thread only because it is traced. */
static int isIgnored(pid_t thread, int number) {
  const unsigned long long bit = 1ULL << (number - 1);
  if (statusNumber(thread, "SigCgt", 16) & bit) return 0;
  return (statusNumber(thread, "SigIgn", 16) & bit) || number == SIGCHLD || number == SIGWINCH ||
         number == SIGURG || number == SIGCONT;
}

static struct stat fileOfCall(const Hold* hold, const Registers* call) {
  struct stat file = {0};
  stat(PATH("/proc/%d/fd/%d", hold->thread, (int)call->rdi), &file);
  return file;
}

/* Such as /dev/urandom and /dev/zero. */
static int isMemoryDevice(struct stat file) {
  return S_ISCHR(file.st_mode) && major(file.st_rdev) == MEM_MAJOR &&
         minor(file.st_rdev) != KERNEL_LOG_MINOR;
}

/* A stop cuts short some calls that otherwise move all their bytes, and not all programs ask for
 * the rest. Each of these takes a file, a buffer and a size. */
static int isCutTransfer(const Hold* hold, const Registers* call) {
  if (call->cs != CODE_SEGMENT_64_BIT) return 0;
  if ((long long)call->rax <= 0 || call->rax >= call->rdx) return 0;
  switch (call->orig_rax) {
  case SYS_write:
  case SYS_sendto: return !S_ISREG(fileOfCall(hold, call).st_mode);
  case SYS_read: return isMemoryDevice(fileOfCall(hold, call));
  default: return 0;
  }
}

static int hasStopped(void) {
  siginfo_t info = {0};
  return waitid(P_ALL, 0, &info, ANY_STOP | WNOWAIT | WNOHANG) != 0 || info.si_pid;
}

/* A write may wait for its reader for ever, so the end of the sampling interrupts it. */
static HoldResult runToNextStop(Hold* hold, const atomic_int* is_ending) {
  request(PTRACE_SYSCALL, hold, 0);
  for (useconds_t pause = 1; !hasStopped() && !*is_ending;) {
    usleep(pause);
    if (pause < LONGEST_POLL_MICROSECONDS) pause *= 2;
  }
  if (!hasStopped()) request(PTRACE_INTERRUPT, hold, 0);
  return waitForStop(hold);
}

/* Has the thread move the rest, and gives it the sum as the result of its own call. A signal of
 * the program's own ends this, as it would have ended the call. */
static HoldResult finishTransfer(Hold* hold, Registers* call, const atomic_int* is_ending) {
  while (call->rax < call->rdx && !*is_ending) {
    const int signal = pendingSignal(hold);
    const int is_ours =
        hold->stop == SYSTEM_CALL_STOP || hold->stop == (SIGTRAP | PTRACE_EVENT_STOP << 8);
    if (signal ? !isIgnored(hold->thread, signal) : !is_ours) break;
    Registers rest = *call;
    rest.rip -= SYSTEM_CALL_BYTES;
    rest.rax = call->orig_rax;
    rest.rsi += call->rax;
    rest.rdx -= call->rax;
    request(PTRACE_SETREGS, hold, (long)&rest);
    HoldResult result = runToNextStop(hold, is_ending);
    const int has_entered = result == HOLD_STOPPED && hold->stop == SYSTEM_CALL_STOP;
    if (has_entered) result = runToNextStop(hold, is_ending);
    if (result != HOLD_STOPPED) return result;
    if (!has_entered) continue;
    request(PTRACE_GETREGS, hold, (long)&rest);
    const long long moved = (long long)rest.rax;
    if (moved > 0) call->rax += rest.rax;
    if (moved <= 0 && moved != KERNEL_RESTART) break;
  }
  request(PTRACE_SETREGS, hold, (long)call);
  return HOLD_STOPPED;
}

/* Only running threads are held, but one may enter a call such as epoll_wait just then, which the
 * kernel does not restart by itself. `close` has done its work even when it fails. */
static HoldResult repairSystemCall(Hold* hold, const atomic_int* is_ending) {
  Registers call;
  if (!readSystemCall(hold, &call)) return HOLD_STOPPED;
  if (isCutTransfer(hold, &call)) return finishTransfer(hold, &call, is_ending);
  if ((long long)call.rax == -EINTR && call.orig_rax != SYS_close) {
    call.rax = (unsigned long long)KERNEL_RESTART_UNLESS_HANDLED;
    request(PTRACE_SETREGS, hold, (long)&call);
  }
  return HOLD_STOPPED;
}

/* A thread that is killed while it is held leaves its stop, and must be waited for again. */
HoldResult releaseThread(Hold* hold, const atomic_int* is_ending) {
  HoldResult result = repairSystemCall(hold, is_ending);
  while (result == HOLD_STOPPED && request(PTRACE_DETACH, hold, pendingSignal(hold)) != 0)
    result = waitForStop(hold);
  return result == HOLD_STOPPED ? HOLD_GONE : result;
}

#else

HoldResult holdThread(pid_t thread, Hold* hold) {
  *hold = (Hold){.thread = thread};
  return HOLD_FORBIDDEN;
}

int isAtSystemCall(const Hold* hold) {
  (void)hold;
  return 0;
}

HoldResult releaseThread(Hold* hold, const atomic_int* is_ending) {
  (void)hold;
  (void)is_ending;
  return HOLD_GONE;
}

#endif
