// hone-preload.so, which lets CUDA start in a confined program. The driver names its threads
// through /proc/self/task and gives up if it cannot. Landlock could grant that to a process that
// does not exist yet only with the rest of /proc, so the names go nowhere instead.

#include <dlfcn.h>
#include <fnmatch.h>

#include <cerrno>
#include <cstdio>

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): libc's are reserved
extern "C" FILE* fopen(const char* path, const char* mode) {
  const auto open_file = reinterpret_cast<decltype(&fopen)>(dlsym(RTLD_NEXT, "fopen"));
  FILE* file = open_file(path, mode);
  const bool names_a_thread = file == nullptr && errno == EACCES &&
                              fnmatch("/proc/self/task/*/comm", path, FNM_PATHNAME) == 0;
  return names_a_thread ? open_file("/dev/null", mode) : file;
}
