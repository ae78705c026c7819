// Model-written, in a run of `hone optimize`. docs/results.md has its time.
// Batched a[s] x[s] = b[s] by elimination with partial pivoting, tuned for n = 32 and n = 64;
// other sizes are padded with the identity to N = 32 or 64.
// N / 2 lanes own a system, two rows each in registers. Rows never move: redux picks the pivot,
// whose owner writes it to shared memory, where it is broadcast and remains as a row of U.
// Every update shifts a row left by one, so the pivot column is always register 0 and four steps
// share one loop body. Back substitution reads U from shared memory.
#include <cuda_runtime.h>

constexpr int kWarps = 2;        // tune: 1, 2
constexpr int kUnroll32 = 4;     // tune: 1, 4
constexpr int kUnroll64 = 2;     // tune: 1, 2, 4
constexpr int kResident32 = 20;  // tune: 16, 20
constexpr int kAheadMB = 4;      // tune: 0, 4, 10

// The steps at which a row, with its right-hand side, takes C float4; then the later ones.
template <int N, int C>
__device__ __forceinline__ void eliminate(float (&p)[N + 4], float (&q)[N + 4], float* u, int lane,
                                          unsigned& live_p, unsigned& live_q) {
  constexpr int kFirst = N + 1 - 4 * C > 0 ? N + 1 - 4 * C : 0;
  constexpr int kEnd = N + 5 - 4 * C < N ? N + 5 - 4 * C : N;
  constexpr int kUnroll = N == 32 ? kUnroll32 : kUnroll64;
#pragma unroll kUnroll
  for (int k = kFirst; k < kEnd; ++k) {
    // A key is a magnitude with the row's number in its last six bits.
    const unsigned key_p = (__float_as_uint(p[0]) & live_p) | (unsigned)lane;
    const unsigned key_q = (__float_as_uint(q[0]) & live_q) | (unsigned)(lane + 32);
    unsigned best = max(key_p, key_q);
    if constexpr (N == 64) {
      best = __reduce_max_sync(~0u, best);
    } else {
      const unsigned low = __reduce_max_sync(~0u, lane < 16 ? best : 0u);
      const unsigned high = __reduce_max_sync(~0u, lane < 16 ? 0u : best);
      best = lane < 16 ? low : high;
    }
    float4* row = reinterpret_cast<float4*>(u + k * (N + 4));
    if (key_p == best) {
      live_p = 0;
#pragma unroll
      for (int c = 0; c < C; ++c)
        row[c] = make_float4(p[4 * c], p[4 * c + 1], p[4 * c + 2], p[4 * c + 3]);
    }
    if (key_q == best) {
      live_q = 0;
#pragma unroll
      for (int c = 0; c < C; ++c)
        row[c] = make_float4(q[4 * c], q[4 * c + 1], q[4 * c + 2], q[4 * c + 3]);
    }
    __syncwarp();
    // Rows already used go on being updated, but are never looked at again.
    float fp = 0.f, fq = 0.f;
#pragma unroll
    for (int c = 0; c < C; ++c) {
      const float4 v = row[c];
      if (c == 0) {
        float inverse;
        asm("rcp.approx.ftz.f32 %0, %1;" : "=f"(inverse) : "f"(v.x));
        fp = -p[0] * inverse;
        fq = -q[0] * inverse;
      } else {
        const int before = c > 0 ? 4 * c - 1 : 0;
        p[before] = fmaf(fp, v.x, p[4 * c]);
        q[before] = fmaf(fq, v.x, q[4 * c]);
      }
      p[4 * c] = fmaf(fp, v.y, p[4 * c + 1]);
      q[4 * c] = fmaf(fq, v.y, q[4 * c + 1]);
      p[4 * c + 1] = fmaf(fp, v.z, p[4 * c + 2]);
      q[4 * c + 1] = fmaf(fq, v.z, q[4 * c + 2]);
      p[4 * c + 2] = fmaf(fp, v.w, p[4 * c + 3]);
      q[4 * c + 2] = fmaf(fq, v.w, q[4 * c + 3]);
    }
  }
  if constexpr (C > 1) eliminate<N, C - 1>(p, q, u, lane, live_p, live_q);
}

template <int N>
__global__ void __launch_bounds__(32 * kWarps, (N == 32 ? kResident32 : 12) / kWarps)
    solve(const float* __restrict__ a, const float* __restrict__ b, float* __restrict__ x,
          int systems, int n) {
  constexpr int G = N / 2, S = N + 4, kEach = 32 / G, kSize = N * S + 16;
  __shared__ __align__(128) float shared[kWarps * kEach * kSize];
  const int lane = threadIdx.x & 31, r = lane % G;
  const int slot = threadIdx.x / G;
  const int wanted = blockIdx.x * (kWarps * kEach) + slot;
  const int sys = min(wanted, systems - 1);
  float* u = shared + slot * kSize;
  const float* from = a + (size_t)sys * n * n;

  float p[S], q[S];
  p[N] = r < n ? b[sys * n + r] : 0.f;
  q[N] = r + G < n ? b[sys * n + r + G] : 0.f;
  if (n == N) {
    // The G lanes copy two rows at a time.
    const uint32_t to = (uint32_t)__cvta_generic_to_shared(u + r / (N / 4) * S + r % (N / 4) * 4);
#pragma unroll
    for (int i = 0; i < G; ++i)
      asm volatile("cp.async.cg.shared.global [%0], [%1], 16;" ::"r"(to + i * 2 * S * 4),
                   "l"(from + r * 4 + i * 2 * N)
                   : "memory");
    constexpr int kAhead = kAheadMB * (1 << 20) / (N * N * 4);
    if (kAhead > 0 && r == 0 && sys + kAhead < systems) {
#if __CUDA_ARCH__ >= 900
      asm volatile("cp.async.bulk.prefetch.L2.global [%0], %1;" ::"l"(from + kAhead * N * N),
                   "r"(N * N * 4)
                   : "memory");
#endif
    }
    asm volatile("cp.async.wait_all;" ::: "memory");
  } else {
#pragma unroll 4
    for (int e = r; e < N * N; e += G) {
      const int i = e / N, j = e % N;
      u[i * S + j] = (i < n && j < n) ? from[i * n + j] : (i == j ? 1.f : 0.f);
    }
  }
  __syncwarp();
#pragma unroll
  for (int c = 0; c < N; c += 4) {
    const float4 v = *reinterpret_cast<const float4*>(u + r * S + c);
    const float4 w = *reinterpret_cast<const float4*>(u + (r + G) * S + c);
    p[c] = v.x, p[c + 1] = v.y, p[c + 2] = v.z, p[c + 3] = v.w;
    q[c] = w.x, q[c + 1] = w.y, q[c + 2] = w.z, q[c + 3] = w.w;
  }
#pragma unroll
  for (int c = N + 1; c < S; ++c) p[c] = q[c] = 0.f;
  __syncwarp();

  unsigned live_p = 0x7fffffc0u, live_q = 0x7fffffc0u;
  eliminate<N, N / 4 + 1>(p, q, u, lane, live_p, live_q);

  // Row i of U starts at its diagonal, so its column j lies at i * (S - 1) + j.
  const float* upper = u + r * (S - 1);
  const float* lower = u + (r + G) * (S - 1);
  const float inverse0 = 1.f / upper[r], inverse1 = 1.f / lower[r + G];
  float y0 = upper[N], y1 = lower[N];
#pragma unroll
  for (int k = G - 1; k >= 0; --k) {
    const float value = __shfl_sync(~0u, y1 * inverse1, k, G);
    if (r < k) y1 = fmaf(-lower[k + G], value, y1);
    y0 = fmaf(-upper[k + G], value, y0);
  }
#pragma unroll
  for (int k = G - 1; k > 0; --k) {
    const float value = __shfl_sync(~0u, y0 * inverse0, k, G);
    if (r < k) y0 = fmaf(-upper[k], value, y0);
  }
  if (wanted < systems) {
    if (r < n) x[sys * n + r] = y0 * inverse0;
    if (r + G < n) x[sys * n + r + G] = y1 * inverse1;
  }
}

template <int N>
static void launch(const float* a, const float* b, float* x, int systems, int n,
                   cudaStream_t stream) {
  constexpr int kPerBlock = kWarps * 64 / N;
  cudaFuncSetAttribute(solve<N>, cudaFuncAttributePreferredSharedMemoryCarveout, 100);
  solve<N><<<(systems + kPerBlock - 1) / kPerBlock, 32 * kWarps, 0, stream>>>(a, b, x, systems, n);
}

extern "C" void run(const real* a, const real* b, real* x, int64_t systems, int64_t n, void*,
                    cudaStream_t stream) {
  if (n <= 32)
    launch<32>(a, b, x, (int)systems, (int)n, stream);
  else
    launch<64>(a, b, x, (int)systems, (int)n, stream);
}
