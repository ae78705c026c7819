// Model-written. Stockham's transform in at most three passes of radix up to 512, each of which
// reads and writes whole lines. Values stay in f32 between the passes.
#include <bit>
#include <type_traits>

#include "../../shared/launch.cuh"
#include "pass.cuh"

using Stored = std::conditional_t<sizeof(real) == sizeof(float), float2, __nv_bfloat162>;

constexpr int kMostBits = 9;
constexpr int kFewestOfSeveral = (kMostBits + 1) / 2;

inline int bits_of(int64_t n) { return std::countr_zero(static_cast<uint64_t>(n)); }
inline int passes_of(int64_t n) { return n == 1 ? 1 : divide_up(bits_of(n), kMostBits); }

// Launches the pass of radix 2^bits, where `bits` is at least kBits.
template <int kBits, bool kFirst, typename From, typename To>
void launch_pass(int bits, const From* from, To* to, int n, int done, cudaStream_t stream) {
  if constexpr (kBits < kMostBits) {
    if (bits > kBits) return launch_pass<kBits + 1, kFirst>(bits, from, to, n, done, stream);
  }
  const auto kernel = join_transforms<kBits, kFirst, From, To>;
  const int columns = n >> kBits;
  const int blocks = divide_up(columns, kColumns);
  constexpr int kThreads = Shape<kBits>::kThreads;
  constexpr size_t kSharedBytes = sizeof(typename Shape<kBits>::Shared);
  cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, kSharedBytes);
  if constexpr (kFirst) {
    kernel<<<blocks, kThreads, kSharedBytes, stream>>>(from, to, columns, done);
  } else {
    launch_early(kernel, blocks, kThreads, kSharedBytes, stream, from, to, columns, done);
  }
}

extern "C" size_t workspace_bytes(int64_t n) { return (passes_of(n) - 1) * n * sizeof(float2); }

extern "C" void run(const real* x, real* y, int64_t n, void* workspace, cudaStream_t stream) {
  const Stored* from = reinterpret_cast<const Stored*>(x);
  Stored* to = reinterpret_cast<Stored*>(y);
  const int passes = passes_of(n);
  if (passes == 1) return launch_pass<0, true>(bits_of(n), from, to, n, 1, stream);
  float2* between = static_cast<float2*>(workspace);
  int done = 1;
  for (int pass = 0; pass < passes; ++pass) {
    const int bits = divide_up(bits_of(n / done), passes - pass);
    if (pass == 0) {
      launch_pass<kFewestOfSeveral, true>(bits, from, between, n, done, stream);
    } else if (pass < passes - 1) {
      launch_pass<kFewestOfSeveral, false>(bits, between, between + n, n, done, stream);
      between += n;
    } else {
      launch_pass<kFewestOfSeveral, false>(bits, between, to, n, done, stream);
    }
    done <<= bits;
  }
}
