/* A thread of the command answers the filter's notifications while the run goes on. */
#include "denials.h"

#include <fcntl.h>
#include <limits.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <poll.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "command.h"
#include "folder.h"

enum { NONE = -1, WRITING = O_WRONLY | O_RDWR | O_CREAT | O_TRUNC };

/* The places of a call's arguments: the folder that a path starts from, the path, and the flags. */
typedef struct {
  int number, folder, path, flags;
  int only_creates; /* so that it changes nothing where the path exists */
} Call;

static const Call calls[] = {
    {SYS_openat, 0, 1, 2, 0},       {SYS_mkdirat, 0, 1, NONE, 1},
    {SYS_unlinkat, 0, 1, NONE, 0},  {SYS_renameat2, 2, 3, NONE, 0},
    {SYS_symlinkat, 1, 2, NONE, 1}, {SYS_truncate, NONE, 0, NONE, 0},
#ifdef SYS_renameat
    {SYS_renameat, 2, 3, NONE, 0},
#endif
#ifdef SYS_open
    {SYS_open, NONE, 0, 1, 0},      {SYS_creat, NONE, 0, NONE, 0},
    {SYS_mkdir, NONE, 0, NONE, 1},  {SYS_unlink, NONE, 0, NONE, 0},
    {SYS_rename, NONE, 1, NONE, 0},
#endif
};

enum { CALL_COUNT = sizeof calls / sizeof *calls, INSTRUCTIONS_FOR_CALL = 5 };

struct Denials {
  Paths writable;
  int ours, theirs; /* a pair of sockets, which brings the filter's descriptor, and later ends */
  pthread_t thread;
  sem_t has_started;
  char* last;
};

/* A message of one byte with one descriptor. */
typedef struct {
  struct msghdr header;
  struct iovec data;
  char byte;
  union {
    size_t alignment;
    char bytes[CMSG_SPACE(sizeof(int))];
  } control;
} Message;

static void prepareMessage(Message* message) {
  *message = (Message){.header = {.msg_iov = &message->data,
                                  .msg_iovlen = 1,
                                  .msg_control = &message->control,
                                  .msg_controllen = sizeof message->control},
                       .data = {.iov_base = &message->byte, .iov_len = 1}};
}

static void sendDescriptor(int socket, int descriptor) {
  Message message;
  prepareMessage(&message);
  struct cmsghdr* control = message.header.msg_control;
  control->cmsg_len = CMSG_LEN(sizeof descriptor);
  control->cmsg_level = SOL_SOCKET;
  control->cmsg_type = SCM_RIGHTS;
  memcpy(CMSG_DATA(control), &descriptor, sizeof descriptor);
  sendmsg(socket, &message.header, 0);
}

static int receiveDescriptor(int socket) {
  Message message;
  prepareMessage(&message);
  int descriptor = -1;
  if (recvmsg(socket, &message.header, MSG_CMSG_CLOEXEC) > 0 && message.header.msg_controllen)
    memcpy(&descriptor, CMSG_DATA((struct cmsghdr*)message.header.msg_control), sizeof descriptor);
  return descriptor;
}

static void addInstructions(const Call* call, struct sock_filter* at) {
  const int has_flags = call->flags != NONE;
  const unsigned flags = (unsigned)(offsetof(struct seccomp_data, args) +
                                    sizeof(__u64) * (has_flags ? call->flags : 0));
  const struct sock_filter instructions[INSTRUCTIONS_FOR_CALL] = {
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, (unsigned)call->number, has_flags ? 0 : 2, 3),
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, flags),
      BPF_JUMP(BPF_JMP | BPF_JSET | BPF_K, WRITING, 0, 1),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_USER_NOTIF)};
  memcpy(at, instructions, sizeof instructions);
}

void reportDenials(const Denials* denials) {
  enum { LENGTH = CALL_COUNT * INSTRUCTIONS_FOR_CALL + 1 };
  struct sock_filter filter[LENGTH];
  for (size_t i = 0; i < CALL_COUNT; i++)
    addInstructions(&calls[i], filter + i * INSTRUCTIONS_FOR_CALL);
  filter[LENGTH - 1] = (struct sock_filter)BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW);
  const struct sock_fprog program = {.len = LENGTH, .filter = filter};
  /* Without SPEC_ALLOW, some kernels turn on defences that slow the program down. */
  const long listener =
      syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER,
              SECCOMP_FILTER_FLAG_NEW_LISTENER | SECCOMP_FILTER_FLAG_SPEC_ALLOW, &program);
  if (listener >= 0) sendDescriptor(denials->theirs, (int)listener);
}

/* The absolute path that a call names, newly allocated; or NULL. */
static char* pathOf(const struct seccomp_notif* notice, const Call* call) {
  char path[PATH_MAX] = "", folder[PATH_MAX] = "";
  const int memory = open(PATH("/proc/%u/mem", notice->pid), O_RDONLY | O_CLOEXEC);
  if (memory < 0) return NULL;
  const ssize_t size = pread(memory, path, sizeof path - 1, (off_t)notice->data.args[call->path]);
  close(memory);
  if (size <= 0) return NULL;
  if (*path == '/') return formatted("%s", path);
  const int start = call->folder == NONE ? AT_FDCWD : (int)notice->data.args[call->folder];
  const char* name = start == AT_FDCWD ? PATH("/proc/%u/cwd", notice->pid)
                                       : PATH("/proc/%u/fd/%d", notice->pid, start);
  return readlink(name, folder, sizeof folder - 1) < 0 ? NULL : formatted("%s/%s", folder, path);
}

/* Python does well without its compiled modules. Links in /dev and /proc lead elsewhere for us. */
static int isOfNoInterest(const char* path, const Call* call) {
  return strstr(path, "/__pycache__") || liesIn(path, "/proc") ||
         (liesIn(path, "/dev") && !liesIn(path, "/dev/shm")) ||
         (call->only_creates && access(path, F_OK) == 0);
}

static void examine(Denials* denials, const struct seccomp_notif* notice, const Call* call) {
  char* path = pathOf(notice, call);
  char* existing = path && !isOfNoInterest(path, call) ? nearestExisting(path) : NULL;
  if (existing && !liesInAny(existing, &denials->writable) &&
      (access(existing, W_OK) == 0 || strstr(path, "/../"))) {
    free(denials->last);
    denials->last = formatted("%s", path);
  }
  free(existing);
  free(path);
}

static void answer(Denials* denials, int listener) {
  struct seccomp_notif notice = {0};
  if (ioctl(listener, SECCOMP_IOCTL_NOTIF_RECV, &notice) != 0) return;
  for (const Call* call = calls; call < calls + CALL_COUNT; call++) {
    if (call->number == notice.data.nr) examine(denials, &notice, call);
  }
  struct seccomp_notif_resp response = {.id = notice.id, .flags = SECCOMP_USER_NOTIF_FLAG_CONTINUE};
  ioctl(listener, SECCOMP_IOCTL_NOTIF_SEND, &response);
}

static void* serve(void* context) {
  Denials* denials = context;
  sem_post(&denials->has_started);
  const int listener = receiveDescriptor(denials->ours);
  if (listener < 0) return NULL;
  struct pollfd events[] = {{.fd = listener, .events = POLLIN},
                            {.fd = denials->ours, .events = POLLIN}};
  while (!events[1].revents && !(events[0].revents & POLLHUP)) {
    if (poll(events, 2, -1) > 0 && (events[0].revents & POLLIN)) answer(denials, listener);
  }
  close(listener);
  return NULL;
}

/* The thread takes no signal, and is past its start before this process forks. */
static int startThread(Denials* denials) {
  sigset_t all, old;
  sigfillset(&all);
  sem_init(&denials->has_started, 0, 0);
  pthread_sigmask(SIG_BLOCK, &all, &old);
  const int error = pthread_create(&denials->thread, NULL, serve, denials);
  if (!error) sem_wait(&denials->has_started);
  pthread_sigmask(SIG_SETMASK, &old, NULL);
  return error;
}

static void freeDenials(Denials* denials) {
  if (denials->ours >= 0) close(denials->ours);
  if (denials->theirs >= 0) close(denials->theirs);
  freeList(denials->writable.items);
  free(denials);
}

Denials* listenForDenials(Paths writable) {
  int ends[2] = {-1, -1};
  const int failed = socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends);
  Denials* denials = need(malloc(sizeof *denials));
  *denials = (Denials){.writable = writable, .ours = ends[0], .theirs = ends[1]};
  if (!failed && startThread(denials) == 0) return denials;
  freeDenials(denials);
  return NULL;
}

char* endDenials(Denials* denials) {
  shutdown(denials->theirs, SHUT_RDWR);
  pthread_join(denials->thread, NULL);
  char* last = denials->last;
  freeDenials(denials);
  return last;
}
