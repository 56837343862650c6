/* What a process's map of its memory tells. */
#include "mappings.h"

#ifdef __linux__
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "scratch.h"

enum { CLOSE_ON_EXEC = 1 }; /* MFD_CLOEXEC, which older C libraries lack */

/* Sets `start` to the first mapping whose file has the text in its path, or to NULL. Returns false
 * if there is no map. */
static int findMappingIn(const char* path, const char* text, char** start) {
  char block[4096];
  char line[1024];
  size_t length = 0;
  ssize_t count = 0;
  *start = NULL;
  const int map = open(path, O_RDONLY | O_CLOEXEC);
  if (map < 0) return 0;
  while (!*start && (count = read(map, block, sizeof block)) > 0) {
    for (ssize_t i = 0; i < count && !*start; i++) {
      if (block[i] != '\n') {
        if (length + 1 < sizeof line) line[length++] = block[i];
        continue;
      }
      line[length] = '\0';
      length = 0;
      if (strstr(line, text)) *start = (char*)strtoul(line, NULL, 16);
    }
  }
  close(map);
  return 1;
}

static int findMapping(const char* text, char** start) {
  return findMappingIn("/proc/self/maps", text, start);
}

/* The memory follows a page that maps an empty file, which shows its name in the map. */
void* sunTimerNamedMemory(const char* name, size_t size) {
  const size_t page = (size_t)sysconf(_SC_PAGESIZE);
  char* label = NULL;
  if (!findMapping(name, &label)) return NULL;
  if (label) return label + page;

  const int file = (int)syscall(SYS_memfd_create, name, CLOSE_ON_EXEC);
  if (file < 0) return NULL;
  label = sunTimerPagesTake(page + size);
  const int named =
      label && mmap(label, page, PROT_NONE, MAP_PRIVATE | MAP_FIXED, file, 0) == label;
  close(file);
  return named ? label + page : NULL;
}

/* 0 if it is unknown. The file reads "PID (NAME) STATE PARENT ...". */
static int parentOf(int pid) {
  char text[256];
  snprintf(text, sizeof text, "/proc/%d/stat", pid);
  const int file = open(text, O_RDONLY | O_CLOEXEC);
  if (file < 0) return 0;
  const ssize_t count = read(file, text, sizeof text - 1);
  close(file);
  text[count > 0 ? count : 0] = '\0';
  const char* name_end = strrchr(text, ')');
  return name_end ? (int)strtol(name_end + strlen(") S"), NULL, 10) : 0;
}

int sunTimerAncestorHasMemory(const char* name) {
  char* label = NULL;
  for (int pid = (int)getppid(); pid > 0 && !label; pid = parentOf(pid)) {
    char path[32];
    snprintf(path, sizeof path, "/proc/%d/maps", pid);
    findMappingIn(path, name, &label);
  }
  return label != NULL;
}

/* Set where MPI is linked statically. */
extern int PMPI_Init(int* argc, char*** argv) __attribute__((weak));

int sunTimerMayHoldMpi(void) {
  char* library = NULL;
  return PMPI_Init || !findMapping("/libmpi", &library) || library;
}
#else
void* sunTimerNamedMemory(const char* name, size_t size) {
  (void)name;
  (void)size;
  return NULL;
}

int sunTimerAncestorHasMemory(const char* name) {
  (void)name;
  return 0;
}

int sunTimerMayHoldMpi(void) { return 1; }
#endif
