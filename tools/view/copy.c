/* The copy of /a/b is SCRATCH/copy/a/b, among links to all that surrounds the original. */
#include "copy.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/landlock.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "command.h"
#include "folder.h"
#include "tree.h"

#define COPY_ROOT "/copy" /* in the scratch folder */

/* Rights from Landlock's versions 2 and 3, which older headers lack. */
enum { MAY_MOVE_BETWEEN_FOLDERS = 1 << 13, MAY_TRUNCATE = 1 << 14 };

const char* originalOfCopy(const Layout* layout, const char* path) {
  return path + strlen(layout->scratch) + strlen(COPY_ROOT);
}

/* Those that lie in no other. */
static Paths outermost(const Paths* folders) {
  Paths found = {0};
  for (int i = 0; i < folders->count; i++) {
    if (!liesInAny(folders->items[i], &found)) addPath(&found, folders->items[i]);
  }
  return found;
}

char* resetCopy(const Layout* layout) {
  Paths folders = outermost(&layout->private), left_out = {0};
  addPath(&left_out, layout->scratch);
  addPath(&left_out, layout->run_folders);
  if (!holdsAny(layout->output, &folders)) addPath(&left_out, layout->output);
  const char* root = PATH("%s" COPY_ROOT, layout->scratch);
  const char* temporary = PATH("%s" COPY_TMPDIR, layout->scratch);
  const int is_new = !isFolder(root);
  Copying copying = {.root = root,
                     .folders = &folders,
                     .left_out = &left_out,
                     .bytes_left = (double)MAX_COPIED_GIB * (1 << 30),
                     .files_left = MAX_COPIED_FILES};
  for (int i = 0; i < folders.count; i++) {
    makeFolders(PATH("%s%s", root, folders.items[i]), S_IRWXU);
    refreshCopy(&copying, folders.items[i]);
  }
  for (int i = 0; is_new && i < folders.count; i++) linkSurroundings(root, folders.items[i]);
  removeTree(temporary);
  makeFolders(temporary, S_IRWXU);
  freeList(left_out.items);
  freeList(folders.items);
  return copying.failure;
}

/* Where the user works in /dev/shm, the devices must be allowed one by one. */
static void addDevices(const Layout* layout, Paths* writable) {
  char** devices = listFolder("/dev");
  for (char** device = devices; device && *device; device++) {
    struct stat status;
    if (lstat(*device, &status) == 0 && !S_ISLNK(status.st_mode) &&
        !holdsAny(*device, &layout->private))
      addPath(writable, *device);
  }
  freeList(devices);
}

Paths writableBesideCopy(const Layout* layout) {
  Paths writable = {0};
  for (int i = 0; i < layout->private.count; i++)
    addPath(&writable, PATH("%s" COPY_ROOT "%s", layout->scratch, layout->private.items[i]));
  for (int i = 0; i < layout->temporary.count; i++) {
    const char* folder = layout->temporary.items[i];
    if (!holdsAny(folder, &layout->private) && !holdsAny(folder, &layout->named) &&
        !liesInAny(folder, &layout->private))
      addPath(&writable, folder);
  }
  for (int i = 0; i < layout->shared.count; i++) {
    const char* folder = layout->shared.items[i];
    if (!holdsAny(folder, &layout->private)) addPath(&writable, folder);
  }
  if (holdsAny("/dev", &layout->private)) addDevices(layout, &writable);
  addPath(&writable, PATH("%s" COPY_TMPDIR, layout->scratch));
  addPath(&writable, layout->run_folders);
  return writable;
}

char* wordForCopy(const Layout* layout, const char* word) {
  const char* equals = strchr(word, '=');
  const char* path = *word != '/' && equals ? equals + 1 : word;
  if (*path != '/' || !liesInAny(path, &layout->private)) return formatted("%s", word);
  return formatted("%.*s%s" COPY_ROOT "%s", (int)(path - word), word, layout->scratch, path);
}

static void allow(long rules, int descriptor, __u64 rights) {
  struct stat status;
  if (fstat(descriptor, &status) != 0) return;
  if (!S_ISDIR(status.st_mode)) rights &= LANDLOCK_ACCESS_FS_WRITE_FILE | MAY_TRUNCATE;
  const struct landlock_path_beneath_attr rule = {.allowed_access = rights,
                                                  .parent_fd = descriptor};
  syscall(SYS_landlock_add_rule, rules, LANDLOCK_RULE_PATH_BENEATH, &rule, 0);
}

int forbidWritesOutside(const Paths* writable) {
  const long version =
      syscall(SYS_landlock_create_ruleset, NULL, 0, LANDLOCK_CREATE_RULESET_VERSION);
  if (version < 0) return errno;
  const __u64 rights =
      LANDLOCK_ACCESS_FS_WRITE_FILE | LANDLOCK_ACCESS_FS_REMOVE_DIR |
      LANDLOCK_ACCESS_FS_REMOVE_FILE | LANDLOCK_ACCESS_FS_MAKE_CHAR | LANDLOCK_ACCESS_FS_MAKE_DIR |
      LANDLOCK_ACCESS_FS_MAKE_REG | LANDLOCK_ACCESS_FS_MAKE_SOCK | LANDLOCK_ACCESS_FS_MAKE_FIFO |
      LANDLOCK_ACCESS_FS_MAKE_BLOCK | LANDLOCK_ACCESS_FS_MAKE_SYM |
      (version >= 2 ? MAY_MOVE_BETWEEN_FOLDERS : 0) | (version >= 3 ? MAY_TRUNCATE : 0);
  const struct landlock_ruleset_attr handled = {.handled_access_fs = rights};
  const long rules = syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0);
  if (rules < 0) return errno;
  for (int i = 0; i < writable->count; i++) {
    const int descriptor = open(writable->items[i], O_PATH | O_CLOEXEC);
    if (descriptor < 0) continue;
    allow(rules, descriptor, rights);
    close(descriptor);
  }
  /* A program may open its logs again, as /dev/stdout. */
  allow(rules, STDOUT_FILENO, rights);
  allow(rules, STDERR_FILENO, rights);
  if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0)) return errno;
  return syscall(SYS_landlock_restrict_self, rules, 0) ? errno : 0;
}

int enterCopy(const Layout* layout) {
  const char* current = PATH("%s" COPY_ROOT "%s", layout->scratch, layout->current);
  Paths writable = writableBesideCopy(layout);
  const int error = chdir(current) ? errno : forbidWritesOutside(&writable);
  freeList(writable.items);
  return error;
}
