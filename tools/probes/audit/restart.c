/* With an audit library, glibc fixes the size of a thread's static storage before it loads the
 * program's libraries. Theirs must then fit into the spare part, or the program does not start: so
 * it is with GCC's ThreadSanitizer, jemalloc, or a library's threadprivate arrays. A setting makes
 * that part larger. It comes out of each thread's stack, so it cannot simply be huge. But no code
 * of the program has run yet, and it can be started again with just what it needs. */
#include "restart.h"

#include <fcntl.h>
#include <linux/limits.h>
#include <sys/mman.h>

#include "protocol.h"
#include "system.h"

#define TUNABLES "GLIBC_TUNABLES="

enum { MAX_SEGMENTS = 32, MAX_TEXT = 8 << 20, MAX_WORDS = MAX_TEXT / 8 };

/* All that execve takes. Only the pages that are touched cost memory. */
typedef struct {
  char program[PATH_MAX];
  char tunables[PATH_MAX];
  char command_line[MAX_TEXT];
  const char* argv[MAX_WORDS];
  const char* environment[MAX_WORDS];
} Restart;

static size_t threadLocalBytes(const char* library) {
  static struct {
    ElfW(Ehdr) file;
    ElfW(Phdr) segments[MAX_SEGMENTS];
  } head;
  if (readFile(library, &head, sizeof head) != sizeof head) return 0;
  if (head.file.e_phoff != sizeof head.file) return 0;
  for (int i = 0; i < head.file.e_phnum && i < MAX_SEGMENTS; i++) {
    const ElfW(Phdr)* segment = &head.segments[i];
    if (segment->p_type == PT_TLS) return segment->p_memsz + segment->p_align;
  }
  return 0;
}

/* The last setting counts. */
static size_t spareBytes(void) {
  size_t bytes = TLS_DEFAULT;
  for (const char* text = settingValue(TUNABLES); *text; text++) {
    const char* digit = after(text, TLS_TUNABLE);
    if (digit) bytes = 0;
    for (; digit && *digit >= '0' && *digit <= '9'; digit++) bytes = 10 * bytes + *digit - '0';
  }
  return bytes;
}

/* The kernel's words, since those of main lack the first if the loader was started by hand. */
static int readCommandLine(Restart* restart) {
  const long size = readFile("/proc/self/cmdline", restart->command_line, MAX_TEXT - 1);
  long at = 0;
  for (int i = 0; at < size && i < MAX_WORDS - 1; i++) {
    restart->argv[i] = restart->command_line + at;
    at += (long)lengthOf(restart->argv[i]) + 1;
  }
  return at == size && systemCall(SYS_readlinkat, AT_FDCWD, (long)"/proc/self/exe",
                                  (long)restart->program, PATH_MAX - 1, 0, 0) > 0;
}

static int setEnvironment(Restart* restart, size_t spare) {
  int count = 0;
  restart->environment[count++] = restart->tunables;
  for (char** entry = initial_environment; *entry; entry++) {
    if (count == MAX_WORDS - 1) return 0;
    if (!after(*entry, TUNABLES)) restart->environment[count++] = *entry;
  }
  const char* others = settingValue(TUNABLES);
  return appendText(restart->tunables, PATH_MAX, TUNABLES) &&
         appendText(restart->tunables, PATH_MAX, others) &&
         appendText(restart->tunables, PATH_MAX, *others ? ":" TLS_TUNABLE : TLS_TUNABLE) &&
         appendNumber(restart->tunables, PATH_MAX, spare);
}

/* A program that starts again would slip out of Valgrind's hands. */
static int isUnderValgrind(void) {
  for (const char* text = settingValue("LD_PRELOAD="); *text; text++) {
    if (after(text, "/vgpreload_")) return 1;
  }
  return 0;
}

void makeRoomFor(const char* library) {
  static size_t needed = TLS_DEFAULT;
  needed += threadLocalBytes(library);
  if (needed <= spareBytes() || isUnderValgrind()) return;
  const long address = systemCall(SYS_mmap, 0, sizeof(Restart), PROT_READ | PROT_WRITE,
                                  MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (address < 0) return;
  Restart* restart = (Restart*)address;
  if (readCommandLine(restart) && setEnvironment(restart, needed + TLS_ALLOWANCE)) {
    systemCall(SYS_execve, (long)restart->program, (long)restart->argv, (long)restart->environment,
               0, 0, 0);
  }
  systemCall(SYS_munmap, address, sizeof(Restart), 0, 0, 0, 0);
}
