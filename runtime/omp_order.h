// Tells ThreadSanitizer what order libgomp keeps. libgomp is not instrumented, so without this
// every parallel loop would look like a race. Each HONE_ line below names a function that hone has
// the linker wrap.
#include <sanitizer/tsan_interface.h>

namespace hone_omp_order {

inline char barrier;
inline char critical;

// On the starting thread's stack for as long as the team runs.
struct Region {
  void (*body)(void*);
  void* data;
  char started = 0;
  char ended = 0;

  __attribute__((no_sanitize("thread"))) static void run(void* pointer) {
    auto* region = static_cast<Region*>(pointer);
    __tsan_acquire(&region->started);
    region->body(region->data);
    __tsan_release(&region->ended);
  }
};

}  // namespace hone_omp_order

// These take up to six more integers, which are passed on unread.
#define HONE_TEAM(name)                                                                      \
  extern "C" void __real_##name(void (*)(void*), void*, long, long, long, long, long, long); \
  extern "C" __attribute__((no_sanitize("thread"))) void __wrap_##name(                      \
      void (*body)(void*), void* data, long a, long b, long c, long d, long e, long f) {     \
    hone_omp_order::Region region{body, data};                                               \
    __tsan_release(&region.started);                                                         \
    __real_##name(hone_omp_order::Region::run, &region, a, b, c, d, e, f);                   \
    __tsan_acquire(&region.ended);                                                           \
  }

// What came before `name` in any thread comes before what follows it in this one. `lock` is the
// function's argument, where it has one.
#define HONE_ORDER(name, released, acquired)             \
  extern "C" void __real_##name(void*);                  \
  extern "C" void __wrap_##name(void* lock) {            \
    if (void* place = (released)) __tsan_release(place); \
    __real_##name(lock);                                 \
    if (void* place = (acquired)) __tsan_acquire(place); \
  }

HONE_TEAM(GOMP_parallel)
HONE_TEAM(GOMP_parallel_sections)
HONE_TEAM(GOMP_parallel_loop_static)
HONE_TEAM(GOMP_parallel_loop_dynamic)
HONE_TEAM(GOMP_parallel_loop_guided)
HONE_TEAM(GOMP_parallel_loop_runtime)
HONE_TEAM(GOMP_parallel_loop_nonmonotonic_dynamic)
HONE_TEAM(GOMP_parallel_loop_nonmonotonic_guided)
HONE_TEAM(GOMP_parallel_loop_nonmonotonic_runtime)
HONE_TEAM(GOMP_parallel_loop_maybe_nonmonotonic_runtime)
HONE_ORDER(GOMP_barrier, &hone_omp_order::barrier, &hone_omp_order::barrier)
HONE_ORDER(GOMP_loop_end, &hone_omp_order::barrier, &hone_omp_order::barrier)
HONE_ORDER(GOMP_sections_end, &hone_omp_order::barrier, &hone_omp_order::barrier)
HONE_ORDER(GOMP_critical_start, nullptr, &hone_omp_order::critical)
HONE_ORDER(GOMP_critical_end, &hone_omp_order::critical, nullptr)
HONE_ORDER(GOMP_atomic_start, nullptr, &hone_omp_order::critical)
HONE_ORDER(GOMP_atomic_end, &hone_omp_order::critical, nullptr)
HONE_ORDER(GOMP_critical_name_start, nullptr, lock)
HONE_ORDER(GOMP_critical_name_end, lock, nullptr)
HONE_ORDER(omp_set_lock, nullptr, lock)
HONE_ORDER(omp_unset_lock, lock, nullptr)
