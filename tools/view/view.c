/* Chooses between the overlay and the copy, by trying them. */
#include "view.h"

#include <errno.h>
#include <libgen.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "command.h"
#include "copy.h"
#include "denials.h"
#include "folder.h"
#include "launch/hosts.h"
#include "launch/run_folder.h"
#include "overlay.h"

struct View {
  Layout layout;
  int is_copy;
  int has_worked;   /* a run has exited with 0 */
  Denials* denials; /* of the present run, or NULL */
  Texts argv;       /* of the present run in a copy */
};

/* Calls the function in a new process, and returns its errno. */
static int tryInChild(int (*function)(const Layout*), const Layout* layout) {
  int status = 0;
  signal(SIGCHLD, SIG_DFL); /* where it is ignored, a child leaves no status */
  const pid_t child = fork();
  if (child == 0) _exit(function(layout));
  if (child < 0 || waitpid(child, &status, 0) < 0) return errno;
  return WIFEXITED(status) ? WEXITSTATUS(status) : EPERM;
}

static void dropScratch(Layout* layout) {
  removeTemporaryFolder(layout->scratch);
  layout->scratch = NULL;
}

/* The next two return NULL, or the newly allocated cause for which they failed. Not every file
 * system can hold an overlay's changes. */
static char* tryOverlay(Layout* layout) {
  char* local = localRoot();
  const char* const roots[] = {local, "/var/tmp", "/dev/shm"};
  int error = ENOENT;
  for (size_t i = 0; i < sizeof roots / sizeof *roots && error; i++) {
    if (access(roots[i], W_OK) != 0) continue;
    layout->scratch = makeRunFolder(roots[i]);
    if (layout->scratch) error = tryInChild(enterOverlay, layout);
    if (error) dropScratch(layout);
  }
  free(local);
  if (!error) return NULL;
  return formatted("no overlay can be mounted (%s)",
                   error == EXDEV ? "the folder holds other mounts" : strerror(error));
}

static int forbidAllWrites(const Layout* layout) {
  (void)layout;
  return forbidWritesOutside(&(Paths){0});
}

static char* tryCopy(Layout* layout, const char* root) {
  const int error = tryInChild(forbidAllWrites, layout);
  if (error) return formatted("Landlock is not available (%s)", strerror(error));
  if (strcmp(layout->private.items[0], "/") == 0) return formatted("/ is too large to copy");
  layout->scratch = makeRunFolder(root);
  char* failure = layout->scratch ? resetCopy(layout) : formatted("there is no room for a copy");
  if (failure) dropScratch(layout);
  return failure;
}

static int chooseKind(View* view, char* const* argv, const char* shared_folder) {
  Layout* layout = &view->layout;
  /* A namespace holds only for processes that descend from the command on this host. */
  const int spans_hosts = shared_folder || isBatchJob() || namesHosts(argv);
  const char* common_root = shared_folder ? shared_folder : getenv("HOME");
  const int prefers_copy = spans_hosts || hasForeignFiles(layout);
  char *no_overlay = NULL, *no_copy = NULL;
  if (!prefers_copy) no_overlay = tryOverlay(layout);
  if (!layout->scratch) no_copy = tryCopy(layout, spans_hosts ? common_root : NULL);
  view->is_copy = layout->scratch && (prefers_copy || no_overlay);
  if (!layout->scratch && prefers_copy)
    no_overlay = spans_hosts ? formatted("ranks may run on other hosts") : tryOverlay(layout);
  if (!layout->scratch) {
    complain("the runs cannot be kept from changing your files in %s: %s, and %s; with --in-place "
             "they run all the same, and may overwrite what the program writes",
             layout->current, no_overlay, no_copy);
  }
  free(no_overlay);
  free(no_copy);
  return layout->scratch ? EXIT_OK : EXIT_USAGE;
}

View* openView(const Paths* private, char* const* argv, const char* shared_folder,
               const char* output) {
  View* view = need(calloc(1, sizeof *view));
  Layout* layout = &view->layout;
  layout->current = realpath(".", NULL);
  if (!layout->current) complain("the working folder: %s", strerror(errno));
  if (layout->current) layout->run_folders = makeRunFolder(shared_folder);
  if (layout->run_folders) {
    layout->output = nearestExisting(output);
    addPath(&layout->private, layout->current);
    for (int i = 0; i < private->count; i++) addPath(&layout->private, private->items[i]);
    addCommonFolders(layout);
    addNamedFiles(layout, argv);
    if (chooseKind(view, argv, shared_folder) == EXIT_OK) return view;
  }
  closeView(view);
  return NULL;
}

void closeView(View* view) {
  if (!view) return;
  Layout* layout = &view->layout;
  dropScratch(layout);
  removeTemporaryFolder(layout->run_folders);
  freeList(layout->private.items);
  freeList(layout->temporary.items);
  freeList(layout->shared.items);
  freeList(layout->named.items);
  free(layout->current);
  free(layout->output);
  free(view);
}

const char* runFoldersOf(const View* view) { return view->layout.run_folders; }

static int enterView(void* context) {
  const View* view = context;
  const int error = view->is_copy ? enterCopy(&view->layout) : enterOverlay(&view->layout);
  if (!error && view->denials) reportDenials(view->denials);
  return error;
}

static Paths writableFolders(const View* view) {
  return view->is_copy ? writableBesideCopy(&view->layout) : writableInOverlay(&view->layout);
}

static int isTemporaryFolderClosed(const View* view) {
  Paths writable = writableFolders(view);
  char* usual = nearestExisting(getenv("TMPDIR") ? getenv("TMPDIR") : "/tmp");
  const int is_closed = !liesInAny(usual, &writable);
  free(usual);
  freeList(writable.items);
  return is_closed;
}

static void directToCopy(View* view, Launch* launch) {
  const Layout* layout = &view->layout;
  addText(&view->argv, formatted("%s", launch->argv[0]));
  for (char* const* word = launch->argv + 1; *word; word++)
    addText(&view->argv, wordForCopy(layout, *word));
  char* current = wordForCopy(layout, layout->current);
  addText(&launch->settings, formatted("PWD=%s", current));
  if (isTemporaryFolderClosed(view))
    addText(&launch->settings, formatted("TMPDIR=%s" COPY_TMPDIR, layout->scratch));
  free(current);
  launch->argv = view->argv.items;
}

int prepareView(View* view, Launch* launch) {
  char* failure = view->is_copy ? resetCopy(&view->layout) : NULL;
  const int status = failure ? complain("the private view: %s", failure) : EXIT_OK;
  free(failure);
  if (status) return status;
  if (view->is_copy) {
    directToCopy(view, launch);
  } else {
    resetOverlay(&view->layout);
  }
  if (!view->has_worked) view->denials = listenForDenials(writableFolders(view));
  launch->prelude = (Prelude){.function = enterView, .context = view};
  return EXIT_OK;
}

static char* describeDenial(const View* view, const char* denied) {
  const Layout* layout = &view->layout;
  const int is_relative_to_copy = view->is_copy && liesIn(denied, layout->scratch);
  const char* path = is_relative_to_copy ? originalOfCopy(layout, denied) : denied;
  char* text = formatted("the program tried to write %s, which the private view forbids; ", path);
  char* folder = nearestExisting(path);
  if (!isFolder(folder)) dirname(folder);
  const int takes_argument = view->is_copy && !is_relative_to_copy;
  append(&text, "%s with --private %s, or let it write with --in-place",
         takes_argument ? "give it that path as an argument," : "add its folder", folder);
  free(folder);
  return text;
}

char* leaveView(View* view, const Outcome* outcome) {
  char* denied = view->denials ? endDenials(view->denials) : NULL;
  char* account = denied ? describeDenial(view, denied) : NULL;
  free(denied);
  freeList(view->argv.items);
  view->denials = NULL;
  view->argv = (Texts){0};
  view->has_worked |= !outcome->start_error && !outcome->exit_status && !outcome->signal;
  return account;
}
