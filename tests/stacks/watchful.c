/* A program that does what a stop could disturb, and prints how often it was disturbed.
 *
 *   watchful waits|transfers|signals|forks SECONDS      for that much processor time
 *   watchful until FILE                                 until the file exists
 */
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static double seconds;
static volatile sig_atomic_t handled;

static double secondsOf(int who) {
  struct rusage usage;
  getrusage(who, &usage);
  return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
         1e-6 * (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec);
}

static int hasTimeLeft(void) {
  return secondsOf(RUSAGE_SELF) + secondsOf(RUSAGE_CHILDREN) < seconds;
}

/* The kernel restarts neither call. They are short, so that a stop often finds one beginning. */
static long waits(void) {
  const int poller = epoll_create1(0);
  const struct timespec moment = {.tv_nsec = 1000};
  struct epoll_event event;
  sigset_t none;
  sigemptyset(&none);
  long disturbed = 0;
  while (hasTimeLeft()) {
    disturbed += epoll_pwait2(poller, &event, 1, &moment, NULL) < 0 && errno == EINTR;
    disturbed += sigtimedwait(&none, NULL, &moment) < 0 && errno == EINTR;
  }
  return disturbed;
}

enum { BLOCK = 1 << 20, PERIOD = 251 };

/* Ends with 0 if the bytes are whole blocks of the pattern. */
static void checkBlocks(int reader) {
  unsigned char bytes[4096];
  long at = 0, wrong = 0;
  for (ssize_t count; (count = read(reader, bytes, sizeof bytes)) > 0; at += count)
    wrong += bytes[0] != at % BLOCK % PERIOD;
  _exit(wrong || at % BLOCK);
}

static long transfers(void) {
  static unsigned char pattern[BLOCK], noise[BLOCK];
  for (int i = 0; i < BLOCK; i++) pattern[i] = (unsigned char)(i % PERIOD);
  int ends[2], status = 0;
  if (pipe(ends) != 0) abort();
  if (fork() == 0) {
    close(ends[1]);
    checkBlocks(ends[0]);
  }
  const int source = open("/dev/urandom", O_RDONLY);
  long disturbed = 0;
  while (hasTimeLeft()) {
    disturbed += write(ends[1], pattern, BLOCK) != BLOCK;
    disturbed += read(source, noise, BLOCK / 8) != BLOCK / 8;
  }
  close(ends[1]);
  wait(&status);
  return disturbed + (status != 0);
}

static void count(int number) { handled++; }

static long signals(void) {
  signal(SIGUSR1, count);
  signal(SIGTRAP, count);
  long sent = 0;
  while (hasTimeLeft()) sent += (raise(SIGUSR1) == 0) + (kill(getpid(), SIGTRAP) == 0);
  return labs(sent - handled);
}

/* A parent must hear of its child's end, and of no stop. */
static long forks(void) {
  long disturbed = 0;
  while (hasTimeLeft()) {
    const pid_t child = fork();
    if (child == 0) {
      execlp("sh", "sh", "-c", "i=0; while [ $i -lt 9000 ]; do i=$((i+1)); done; exit 7", NULL);
      _exit(1);
    }
    int status = 0;
    disturbed += waitpid(child, &status, WUNTRACED | WCONTINUED) != child || !WIFEXITED(status) ||
                 WEXITSTATUS(status) != 7;
  }
  return disturbed;
}

/* The deep stack keeps the sampler's stops long. */
static __attribute__((noinline)) long until(const char* path, int depth) {
  volatile long rounds = 0;
  if (depth) return until(path, depth - 1) + rounds;
  printf("%d\n", getpid());
  fflush(stdout);
  while (access(path, F_OK) != 0) {
    for (rounds = 0; rounds < 10000; rounds++) {
    }
  }
  return 0;
}

int main(int argc, char** argv) {
  static const struct {
    const char* name;
    long (*run)(void);
  } modes[] = {{"waits", waits}, {"transfers", transfers}, {"signals", signals}, {"forks", forks}};
  enum { DEPTH = 400, LONGEST_LIFE = 120 };
  alarm(LONGEST_LIFE);
  seconds = strtod(argv[2], NULL);
  long disturbed = strcmp(argv[1], "until") == 0 ? until(argv[2], DEPTH) : 0;
  for (size_t i = 0; i < sizeof modes / sizeof *modes; i++) {
    if (strcmp(argv[1], modes[i].name) == 0) disturbed = modes[i].run();
  }
  printf("disturbed %ld times\n", disturbed);
  return 3;
}
