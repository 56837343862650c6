#include "change_driver.h"

#include <link.h>
#include <stdlib.h>
#include <string.h>

#include "choice/host.h"
#include "choice/publish.h"
#include "record/notes.h"

static int program_chooses; /* shared */
static __thread int is_labelling;

static void observeLabel(const char* key, const char* text) {
  sunTimerSpec spec;
  char why[CHOICE_MESSAGE_SIZE];
  char given[CHOICE_NAME_SIZE];
  char asked[CHOICE_NAME_SIZE];
  if (is_labelling || strcmp(key, "solver") != 0 || sunTimerSpecParse(text, &spec, why)) return;
  sunTimerSpecName(&spec, given);
  const char* variable = getenv("SUNTIMER_SOLVER");
  if (variable && !sunTimerSpecParse(variable, &spec, why)) {
    sunTimerSpecName(&spec, asked);
    if (strcmp(given, asked) != 0) return;
  }
  __atomic_store_n(&program_chooses, 1, __ATOMIC_RELAXED);
}

__attribute__((constructor)) static void observeLabels(void) {
  sunTimerObserveLabels(observeLabel);
}

int programChooses(void) { return __atomic_load_n(&program_chooses, __ATOMIC_RELAXED); }

void labelOurChoice(const sunTimerSpec* asked) {
  char name[CHOICE_NAME_SIZE];
  sunTimerSpecName(asked, name);
  is_labelling = 1;
  sunTimerPublishSolver(name);
  is_labelling = 0;
}

/* Not memmem: in a program with AddressSanitizer, that refuses to read between the constants. */
__attribute__((no_sanitize("address"))) static int holdsText(const char* bytes, size_t size,
                                                             const char* text) {
  const size_t length = strlen(text) + 1;
  for (size_t start = 0; start + length <= size; start++) {
    size_t equal = 0;
    while (equal < length && bytes[start + equal] == text[equal]) equal++;
    if (equal == length) return 1;
  }
  return 0;
}

/* The library is static, so the loader knows none of its names. The first object is the program. */
static int searchConstants(struct dl_phdr_info* program, size_t size, void* found) {
  (void)size;
  for (int i = 0; i < program->dlpi_phnum; i++) {
    const ElfW(Phdr)* segment = &program->dlpi_phdr[i];
    if (segment->p_type != PT_LOAD || (segment->p_flags & (PF_R | PF_W)) != PF_R) continue;
    const char* start = (const char*)(program->dlpi_addr + segment->p_vaddr);
    if (holdsText(start, segment->p_filesz, CHOICE_DRIVERS_ORIGIN)) *(int*)found = 1;
  }
  return 1;
}

int programHoldsChoiceLibrary(void) {
  int found = 0;
  dl_iterate_phdr(searchConstants, &found);
  return found;
}
