/* System calls and strings for Linux on x86-64 and AArch64, without a C library. */
#include "system.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <stdint.h>

char** initial_environment;

/* glibc's loader passes main's arguments to constructors. */
__attribute__((constructor)) static void keepEnvironment(int argc, char** argv, char** entries) {
  (void)argc, (void)argv;
  initial_environment = entries;
}

/* In startProgram the child borrows the stack, so all that it does is in one block of assembly. */
#ifdef __x86_64__
long systemCall(long number, long a, long b, long c, long d, long e, long f) {
  register long r10 __asm__("r10") = d, r8 __asm__("r8") = e, r9 __asm__("r9") = f;
  __asm__ volatile("syscall"
                   : "+a"(number)
                   : "D"(a), "S"(b), "d"(c), "r"(r10), "r"(r8), "r"(r9)
                   : "rcx", "r11", "memory");
  return number;
}

static long startProgram(const char* const* argv, const char* const* environment) {
  long pid = SYS_vfork;
  __asm__ volatile("syscall; test %%rax, %%rax; jnz 1f\n"
                   "mov %[execve], %%eax; syscall\n"
                   "mov %[exit], %%eax; mov $127, %%edi; syscall\n"
                   "1:"
                   : "+a"(pid)
                   : "D"(argv[0]), "S"(argv),
                     "d"(environment), [execve] "i"(SYS_execve), [exit] "i"(SYS_exit)
                   : "rcx", "r11", "memory", "cc");
  return pid;
}
#else
long systemCall(long number, long a, long b, long c, long d, long e, long f) {
  register long x8 __asm__("x8") = number, x0 __asm__("x0") = a, x1 __asm__("x1") = b;
  register long x2 __asm__("x2") = c, x3 __asm__("x3") = d, x4 __asm__("x4") = e;
  register long x5 __asm__("x5") = f;
  __asm__ volatile("svc 0"
                   : "+r"(x0)
                   : "r"(x8), "r"(x1), "r"(x2), "r"(x3), "r"(x4), "r"(x5)
                   : "memory");
  return x0;
}

static long startProgram(const char* const* argv, const char* const* environment) {
  register long x0 __asm__("x0") = CLONE_VM | CLONE_VFORK | SIGCHLD;
  __asm__ volatile("mov x1, 0; mov x8, %[clone]; svc 0; cbnz x0, 1f\n"
                   "ldr x0, [%[argv]]; mov x1, %[argv]; mov x2, %[environment]\n"
                   "mov x8, %[execve]; svc 0\n"
                   "mov x0, 127; mov x8, %[exit]; svc 0\n"
                   "1:"
                   : "+&r"(x0)
                   : [argv] "r"(argv), [environment] "r"(environment), [clone] "i"(SYS_clone),
                     [execve] "i"(SYS_execve), [exit] "i"(SYS_exit)
                   : "x1", "x2", "x8", "memory");
  return x0;
}
#endif

void runProgram(const char* const* argv, const char* const* environment) {
  const uint64_t all = UINT64_MAX;
  uint64_t before = 0;
  systemCall(SYS_rt_sigprocmask, SIG_SETMASK, (long)&all, (long)&before, sizeof all, 0, 0);
  const long pid = startProgram(argv, environment);
  systemCall(SYS_rt_sigprocmask, SIG_SETMASK, (long)&before, 0, sizeof all, 0, 0);
  while (pid > 0 && systemCall(SYS_wait4, pid, 0, 0, 0, 0, 0) == -EINTR) continue;
}

long readFile(const char* path, void* buffer, size_t size) {
  const long file = systemCall(SYS_openat, AT_FDCWD, (long)path, O_RDONLY | O_CLOEXEC, 0, 0, 0);
  if (file < 0) return -1;
  long total = 0, got = 1;
  while (got > 0 && (size_t)total < size) {
    got = systemCall(SYS_read, file, (long)buffer + total, (long)size - total, 0, 0, 0);
    total += got;
  }
  systemCall(SYS_close, file, 0, 0, 0, 0, 0);
  return got < 0 ? -1 : total;
}

size_t lengthOf(const char* text) {
  size_t length = 0;
  while (text[length]) length++;
  return length;
}

const char* after(const char* text, const char* start) {
  if (!text) return NULL;
  for (; *start; text++, start++) {
    if (*text != *start) return NULL;
  }
  return text;
}

int isEqual(const char* a, const char* b) {
  const char* rest = after(a, b);
  return rest && !*rest;
}

int appendText(char* buffer, size_t size, const char* text) {
  size_t length = lengthOf(buffer);
  while (*text && length + 1 < size) buffer[length++] = *text++;
  buffer[length] = '\0';
  return !*text;
}

int appendNumber(char* buffer, size_t size, size_t number) {
  const char digit[] = {(char)('0' + number % 10), '\0'};
  return (number < 10 || appendNumber(buffer, size, number / 10)) &&
         appendText(buffer, size, digit);
}

const char* findSetting(const char* start) {
  for (char** entry = initial_environment; entry && *entry; entry++) {
    if (after(*entry, start)) return *entry;
  }
  return NULL;
}

const char* settingValue(const char* start) {
  const char* value = after(findSetting(start), start);
  return value ? value : "";
}
