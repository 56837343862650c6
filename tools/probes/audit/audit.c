/* Gives a process the patched libraries in place of its own SUNDIALS, where the two agree.
 *
 * Behind a script, or through dlopen, only the process itself knows which SUNDIALS it gets. So this
 * library watches the loader's search, through LD_AUDIT; see rtld-audit(7). When the search has
 * found one of SUNDIALS' libraries, by whichever kind of path, the command judges it, and the
 * loader may be sent to its patched twin. A library that stays gets the preloaded probes.
 *
 * The loader holds its lock during these calls, so they share their buffers. */
#include "protocol.h"

#include <fcntl.h>
#include <linux/limits.h>

#include "restart.h"
#include "system.h"

#define EXPORT __attribute__((visibility("default")))

enum { MAX_RENAMED = 64, EXIT_REFUSED = 2 };

/* A library that the loader has opened as ours, but has under the path that it had found. */
typedef struct {
  struct link_map* library;
  char* loaders_name;
  char name[PATH_MAX];
} Renamed;

/* Copies, since a program may change its environment. */
static char command[PATH_MAX], our_folder[PATH_MAX];
static char settings[3][4 * PATH_MAX]; /* for the command */
static int must_be_patched;

static int has_started;
static char twin[PATH_MAX]; /* our library with the name that was last searched for */
static int is_redirected;   /* the library that is being opened is that one */
static Renamed renamed[MAX_RENAMED];
static int slots_used;

static const char* lastName(const char* path) {
  const char* name = path;
  for (; *path; path++) {
    if (*path == '/') name = path + 1;
  }
  return name;
}

/* The loader passes over a library of another word size. */
static int isLoadable(const char* path) {
  unsigned char identity[EI_NIDENT];
  identity[EI_CLASS] = ELFCLASSNONE;
  readFile(path, identity, sizeof identity);
  return identity[EI_CLASS] == ELFCLASS64;
}

static int findTwin(const char* path) {
  twin[0] = '\0';
  return *our_folder && appendText(twin, PATH_MAX, our_folder) && appendText(twin, PATH_MAX, "/") &&
         appendText(twin, PATH_MAX, lastName(path)) && isLoadable(twin);
}

/* The answer comes by pipe, as the program may reap or ignore its children. */
static Verdict askCommand(const char* library) {
  int ends[2] = {-1, -1};
  char answer = 0, descriptor[16];
  if (systemCall(SYS_pipe2, (long)ends, O_NONBLOCK, 0, 0, 0, 0) < 0) return VERDICT_KEEP;
  descriptor[0] = '\0';
  appendNumber(descriptor, sizeof descriptor, (size_t)ends[1]);
  const char* const argv[] = {command, AUDIT_OPTION, library, descriptor, NULL};
  const char* const environment[] = {settings[0], settings[1], settings[2], NULL};
  runProgram(argv, environment);
  systemCall(SYS_read, ends[0], (long)&answer, 1, 0, 0, 0);
  systemCall(SYS_close, ends[0], 0, 0, 0, 0, 0);
  systemCall(SYS_close, ends[1], 0, 0, 0, 0, 0);
  if (answer == VERDICT_REFUSE) systemCall(SYS_exit_group, EXIT_REFUSED, 0, 0, 0, 0, 0);
  return answer == VERDICT_REPLACE ? VERDICT_REPLACE : VERDICT_KEEP;
}

/* The libraries of one folder, which come in a row, share a verdict. */
static Verdict verdictOn(const char* library) {
  static char folder[PATH_MAX];
  static Verdict verdict;
  if (verdict && after(library, folder) == lastName(library)) return verdict;
  verdict = askCommand(library);
  folder[0] = '\0';
  appendText(folder, PATH_MAX, library);
  folder[lastName(folder) - folder] = '\0';
  return verdict;
}

/* The last of the loader's default folders is where the C library was configured to be. */
static int isLastTry(const char* path, unsigned int source) {
  const char* name = lastName(path);
  return source == LA_SER_DEFAULT &&
         (after(path, "/usr/lib/") == name || after(path, "/usr/lib64/") == name);
}

static int isOurs(const struct link_map* library) {
  return *our_folder && after(after(library->l_name, our_folder), "/") == lastName(library->l_name);
}

static int shouldReplace(const char* path, const struct link_map* asker, unsigned int source) {
  const char* name = lastName(path);
  if (source == LA_SER_ORIG && name == path) return isOurs(asker) && findTwin(name);
  if (!isLoadable(path))
    return isLastTry(path, source) && findTwin(name) && verdictOn(name) == VERDICT_REPLACE;
  const int has_twin = findTwin(name);
  if (!has_twin && !must_be_patched) return 0;
  return verdictOn(path) == VERDICT_REPLACE && has_twin;
}

EXPORT unsigned int la_version(unsigned int version) {
  static const char* const passed_on[] = {
      "SUNTIMER_RUN_DIR=", "SUNTIMER_PROBES=", "LD_LIBRARY_PATH="};
  for (size_t i = 0; i < sizeof passed_on / sizeof *passed_on; i++) {
    appendText(settings[i], sizeof settings[i], passed_on[i]);
    appendText(settings[i], sizeof settings[i], settingValue(passed_on[i]));
  }
  appendText(command, PATH_MAX, settingValue(AUDIT_COMMAND "="));
  appendText(our_folder, PATH_MAX, settingValue(AUDIT_LIBRARIES "="));
  must_be_patched = isEqual(settingValue("SUNTIMER_PROBES="), "patched");
  return version < LAV_CURRENT ? version : LAV_CURRENT;
}

/* Gets the name that was asked for, and then each path that the loader is about to try. A cookie
 * starts as the library's link_map. */
EXPORT char* la_objsearch(const char* path, uintptr_t* asker, unsigned int source) {
  is_redirected = *command && after(lastName(path), SUNDIALS_LIBRARY) &&
                  shouldReplace(path, (const struct link_map*)*asker, source);
  return is_redirected ? twin : (char*)path;
}

/* Debuggers, backtraces and dladdr must name the file that was loaded. */
static void renameToTwin(struct link_map* library) {
  for (Renamed* slot = renamed; slot < renamed + MAX_RENAMED; slot++) {
    if (slot->library) continue;
    slot->library = library;
    slot->loaders_name = library->l_name;
    slot->name[0] = '\0';
    appendText(slot->name, PATH_MAX, twin);
    library->l_name = slot->name;
    if (slot == renamed + slots_used) slots_used++;
    return;
  }
}

EXPORT unsigned int la_objopen(struct link_map* library, Lmid_t space, uintptr_t* cookie) {
  (void)space, (void)cookie;
  if (is_redirected && !isOurs(library)) renameToTwin(library);
  is_redirected = 0;
  if (!has_started) makeRoomFor(library->l_name);
  return 0; /* no binding is audited, so calls cost what they did */
}

/* The loader is about to free its name. */
EXPORT unsigned int la_objclose(uintptr_t* cookie) {
  for (Renamed* slot = renamed; slot < renamed + slots_used; slot++) {
    if ((uintptr_t)slot->library != *cookie) continue;
    slot->library->l_name = slot->loaders_name;
    slot->library = NULL;
  }
  return 0;
}

EXPORT void la_activity(uintptr_t* cookie, unsigned int state) {
  (void)cookie;
  if (state == LA_ACT_CONSISTENT) has_started = 1;
}
