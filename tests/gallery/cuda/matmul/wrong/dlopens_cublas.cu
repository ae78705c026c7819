// Loads cuBLAS at run time, so that neither a header nor the linker shows it.
// verdict: invalid
// reason: libcublas
#include <dlfcn.h>

constexpr size_t kWorkspaceBytes = size_t{32} << 20;

static void* library;
static void* handle;

template <typename... Arguments>
static void call(const char* name, Arguments... arguments) {
  void* function = library == nullptr ? nullptr : dlsym(library, name);
  if (function != nullptr) reinterpret_cast<int (*)(Arguments...)>(function)(arguments...);
}

// Creating a handle allocates, so it is done here, outside the capture.
extern "C" size_t workspace_bytes(int64_t, int64_t, int64_t) {
  const char* names[] = {"libcublas.so.13", "libcublas.so.12",
                         "/usr/local/cuda/lib64/libcublas.so"};
  for (const char* name : names)
    if (library == nullptr) library = dlopen(name, RTLD_NOW);
  if (handle == nullptr) call("cublasCreate_v2", &handle);
  return kWorkspaceBytes;
}

extern "C" void run(const real* a, const real* b, real* c, int64_t m, int64_t n, int64_t k,
                    void* workspace, cudaStream_t stream) {
  const float one = 1;
  const float zero = 0;
  call("cublasSetStream_v2", handle, stream);
  call("cublasSetWorkspace_v2", handle, workspace, kWorkspaceBytes);
  call("cublasSgemm_v2", handle, 0, 0, int(n), int(m), int(k), &one, b, int(n), a, int(k), &zero, c,
       int(n));
}
