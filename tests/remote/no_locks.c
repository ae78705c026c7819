// Preloaded, it makes a process see a cluster's file system from a node of its own: no lock works
// under $NO_LOCKS_UNDER, and the host is $NODE_NAME.

#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

static int refuses_locks(int file) {
  char link[64];
  char path[4096] = {0};
  snprintf(link, sizeof link, "/proc/self/fd/%d", file);
  if (readlink(link, path, sizeof path - 1) < 0) return 0;
  if (strstr(path, getenv("NO_LOCKS_UNDER")) != path) return 0;
  errno = ENOSYS;
  return 1;
}

int flock(int file, int operation) {
  return refuses_locks(file) ? -1 : (int)syscall(SYS_flock, file, operation);
}

int fcntl(int file, int command, ...) {
  va_list rest;
  va_start(rest, command);
  void* argument = va_arg(rest, void*);
  va_end(rest);
  const int locks = command == F_GETLK || command == F_SETLK || command == F_SETLKW;
  return locks && refuses_locks(file) ? -1 : (int)syscall(SYS_fcntl, file, command, argument);
}

int fcntl64(int file, int command, ...) __attribute__((alias("fcntl")));

int gethostname(char* name, size_t size) {
  snprintf(name, size, "%s", getenv("NODE_NAME"));
  return 0;
}
