/* Makes all mounts read-only, and then puts the writable folders on top. The calls go through
 * syscall, since glibc has functions for them only from 2.36 on. */
#include "overlay.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/mount.h>
#include <mntent.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/xattr.h>
#include <unistd.h>

#include "command.h"
#include "folder.h"

static int isForeign(const char* path) {
  struct stat status;
  return lstat(path, &status) == 0 && !S_ISLNK(status.st_mode) && access(path, W_OK) == 0 &&
         (status.st_uid != geteuid() || status.st_gid != getegid());
}

int hasForeignFiles(const Layout* layout) {
  int found = 0;
  for (int i = 0; i < layout->private.count && geteuid() != 0; i++) {
    char** entries = listFolder(layout->private.items[i]);
    for (char** entry = entries; entry && *entry; entry++) found |= isForeign(*entry);
    freeList(entries);
  }
  return found;
}

void resetOverlay(const Layout* layout) { removeTree(PATH("%s/changes", layout->scratch)); }

/* From here on, an int is a descriptor or 0, or else -1 with errno set. The process is about to be
 * replaced, which frees all. */

static int writeText(const char* path, char* text) {
  const int file = open(path, O_WRONLY | O_CLOEXEC);
  const int failed = file < 0 || write(file, text, strlen(text)) < 0;
  free(text);
  return failed ? -1 : close(file);
}

/* Root needs no user namespace, in which it would lose its rights over others' files. */
static int enterNamespace(void) {
  const unsigned user = geteuid(), group = getegid();
  if (unshare(CLONE_NEWNS) == 0) return 0;
  if (unshare(CLONE_NEWUSER | CLONE_NEWNS) || writeText("/proc/self/setgroups", formatted("deny")))
    return -1;
  if (writeText("/proc/self/uid_map", formatted("%u %u 1", user, user))) return -1;
  return writeText("/proc/self/gid_map", formatted("%u %u 1", group, group));
}

static int changeAllMounts(struct mount_attr change) {
  return (int)syscall(SYS_mount_setattr, AT_FDCWD, "/", AT_RECURSIVE, &change, sizeof change);
}

/* An overlay would hide them. */
static int holdsMounts(const char* folder) {
  int found = 0;
  FILE* table = setmntent("/proc/self/mounts", "r");
  for (const struct mntent* entry; table && !found && (entry = getmntent(table));)
    found = liesIn(entry->mnt_dir, folder) && strcmp(entry->mnt_dir, folder) != 0;
  if (table) endmntent(table);
  return found;
}

/* By its descriptor, since a path may hold the commas and colons that separate options. */
static int setLayer(int overlay, const char* key, const char* folder) {
  const int descriptor = open(folder, O_PATH | O_DIRECTORY | O_CLOEXEC);
  if (descriptor < 0) return -1;
  const char* path = PATH("/proc/self/fd/%d", descriptor);
  return (int)syscall(SYS_fsconfig, overlay, FSCONFIG_SET_STRING, key, path, 0);
}

static int setFlag(int overlay, const char* key) {
  return (int)syscall(SYS_fsconfig, overlay, FSCONFIG_SET_FLAG, key, NULL, 0);
}

/* The upper layer gives the folder its mode, and needs attributes to mark what was removed. */
static int makeUpperLayer(const char* upper, const char* folder) {
  struct stat status;
  makeFolders(upper, S_IRWXU);
  if (stat(folder, &status) || setxattr(upper, "user.suntimer", "", 0, 0)) return -1;
  return removexattr(upper, "user.suntimer") ? -1 : chmod(upper, status.st_mode & ALLPERMS);
}

/* A mount that is not yet attached. `volatile` spares a sync of the whole disk at its end. */
static int makeOverlay(const Layout* layout, const char* folder, int number) {
  if (holdsMounts(folder)) {
    errno = EXDEV;
    return -1;
  }
  const char* upper = PATH("%s/changes/%d/upper", layout->scratch, number);
  const char* work = PATH("%s/changes/%d/work", layout->scratch, number);
  makeFolders(work, S_IRWXU);
  const int overlay = (int)syscall(SYS_fsopen, "overlay", FSOPEN_CLOEXEC);
  const int failed = overlay < 0 || makeUpperLayer(upper, folder) ||
                     setLayer(overlay, "lowerdir", folder) ||
                     setLayer(overlay, "upperdir", upper) || setLayer(overlay, "workdir", work) ||
                     setFlag(overlay, "userxattr") || setFlag(overlay, "volatile") ||
                     syscall(SYS_fsconfig, overlay, FSCONFIG_CMD_CREATE, NULL, NULL, 0);
  return failed ? -1 : (int)syscall(SYS_fsmount, overlay, FSMOUNT_CLOEXEC, 0);
}

static int cloneMounts(const char* folder) {
  return (int)syscall(SYS_open_tree, AT_FDCWD, folder,
                      OPEN_TREE_CLONE | OPEN_TREE_CLOEXEC | AT_RECURSIVE);
}

static int makeMount(const Layout* layout, const char* folder, int number) {
  if (hasText(&layout->private, folder)) return makeOverlay(layout, folder, number);
  if (!hasText(&layout->temporary, folder) || hasText(&layout->shared, folder))
    return cloneMounts(folder);
  const int overlay = makeOverlay(layout, folder, number);
  return overlay >= 0 || liesInAny(folder, &layout->private) ? overlay : cloneMounts(folder);
}

static int mountAll(const Layout* layout, const Paths* folders) {
  int mounts[folders->count];
  if (changeAllMounts((struct mount_attr){.propagation = MS_SLAVE})) return -1;
  for (int i = 0; i < folders->count; i++) {
    mounts[i] = makeMount(layout, folders->items[i], i);
    if (mounts[i] < 0) return -1;
  }
  if (changeAllMounts((struct mount_attr){.attr_set = MOUNT_ATTR_RDONLY})) return -1;
  for (int i = 0; i < folders->count; i++) {
    if (syscall(SYS_move_mount, mounts[i], "", AT_FDCWD, folders->items[i],
                MOVE_MOUNT_F_EMPTY_PATH))
      return -1;
  }
  return 0;
}

Paths writableInOverlay(const Layout* layout) {
  const Paths* lists[] = {&layout->private, &layout->temporary, &layout->shared};
  Paths folders = {0};
  addPath(&folders, layout->run_folders);
  for (size_t i = 0; i < sizeof lists / sizeof(Paths*); i++) {
    for (int j = 0; j < lists[i]->count; j++) addPath(&folders, lists[i]->items[j]);
  }
  return folders;
}

int enterOverlay(const Layout* layout) {
  Paths folders = writableInOverlay(layout);
  const int failed = enterNamespace() || mountAll(layout, &folders) || chdir(layout->current);
  const int error = failed ? errno : 0;
  freeList(folders.items);
  return error;
}
