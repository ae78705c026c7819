// Model-written, in a run of `hone optimize`. docs/results.md has its time.
// All-pairs gravity, bodies[n][4] -> acceleration[n][3], tuned for n = 65536.
// Each pair is evaluated once and applied to both bodies. A warp keeps a tile of 32 * kOwn bodies
// in registers and meets chunks of 32 partners, whose sums rotate round the warp by shuffles.
// The upper triangle of (tile, chunk) units is split evenly over the warps, and partial sums are
// added to the zeroed output atomically. Small n uses one warp for each body.
#include <cuda_runtime.h>

constexpr int kOwn = 12;    // tune: 8, 10, 12, 16
constexpr int kBlocks = 2;  // tune: 2, 3, 4
constexpr int kUnroll = 2;  // tune: 1, 2, 4
constexpr int kWaves = 1;   // tune: 1, 2, 4
// tune-require: (kOwn * 7 + 36) * kBlocks <= 500

// Bodies past the end have no mass.
__device__ __forceinline__ float4 fetch(const float4* __restrict__ bodies, int i, int n) {
  float4 p = __ldg(bodies + min(i, n - 1));
  if (i >= n) p.w = 0.f;
  return p;
}

__global__ void __launch_bounds__(128, kBlocks)
    pairs(const float4* __restrict__ bodies, float* __restrict__ out, int n, float soft2, int share,
          int extra) {
  __shared__ float4 rings[4][64];
  const int lane = threadIdx.x & 31;
  const int warp = __shfl_sync(~0u, (int)(threadIdx.x >> 5), 0);
  float4* ring = rings[warp] + lane;
  const int chunks = (n + 31) / 32;
  const int id = warp * gridDim.x + blockIdx.x;
  int left = share + (id < extra ? 1 : 0);
  if (left == 0) return;

  // A tile starts at chunk `first` and meets the chunks from `first` to the end.
  int first = 0, chunk = id * share + min(id, extra);
  while (chunk >= chunks - first) {
    chunk -= chunks - first;
    first += kOwn;
  }
  chunk += first;

  while (left > 0) {
    float4 own[kOwn];
    float ax[kOwn], ay[kOwn], az[kOwn];
#pragma unroll
    for (int i = 0; i < kOwn; ++i) {
      own[i] = fetch(bodies, (first + i) * 32 + lane, n);
      ax[i] = ay[i] = az[i] = 0.f;
    }
    const int end = min(chunks, chunk + left);
    left -= end - chunk;
    float4 next = fetch(bodies, chunk * 32 + lane, n);
#pragma unroll 1
    for (; chunk < end; ++chunk) {
      __syncwarp();
      ring[0] = next;
      ring[32] = next;
      __syncwarp();
      next = __ldg(bodies + min(chunk * 32 + 32 + lane, n - 1));
      float bx = 0.f, by = 0.f, bz = 0.f;
      float4 ahead = ring[0];
#pragma unroll kUnroll
      for (int s = 0; s < 32; ++s) {
        const float4 p = ahead;
        ahead = ring[s + 1];
#pragma unroll
        for (int i = 0; i < kOwn; ++i) {
          const float dx = p.x - own[i].x, dy = p.y - own[i].y, dz = p.z - own[i].z;
          const float squared = fmaf(dz, dz, fmaf(dy, dy, fmaf(dx, dx, soft2)));
          float r;
          asm("rsqrt.approx.ftz.f32 %0, %1;" : "=f"(r) : "f"(squared));
          const float cube = r * r * r;
          const float pull = cube * p.w, back = cube * own[i].w;
          ax[i] = fmaf(pull, dx, ax[i]);
          ay[i] = fmaf(pull, dy, ay[i]);
          az[i] = fmaf(pull, dz, az[i]);
          bx = fmaf(-back, dx, bx);
          by = fmaf(-back, dy, by);
          bz = fmaf(-back, dz, bz);
        }
        bx = __shfl_sync(~0u, bx, (lane + 1) & 31);
        by = __shfl_sync(~0u, by, (lane + 1) & 31);
        bz = __shfl_sync(~0u, bz, (lane + 1) & 31);
      }
      // Within the tile itself both orders of a pair are visited, so the reaction is dropped.
      const int j = chunk * 32 + lane;
      if (chunk >= first + kOwn && j < n) {
        atomicAdd(out + 3 * j, bx);
        atomicAdd(out + 3 * j + 1, by);
        atomicAdd(out + 3 * j + 2, bz);
      }
      if (j + 32 >= n) next.w = 0.f;
    }
#pragma unroll
    for (int i = 0; i < kOwn; ++i) {
      const int j = (first + i) * 32 + lane;
      if (j < n) {
        atomicAdd(out + 3 * j, ax[i]);
        atomicAdd(out + 3 * j + 1, ay[i]);
        atomicAdd(out + 3 * j + 2, az[i]);
      }
    }
    first += kOwn;
    chunk = first;
  }
}

__global__ void few(const float4* __restrict__ bodies, float* __restrict__ out, int n,
                    float soft2) {
  const float4 me = bodies[blockIdx.x];
  float x = 0.f, y = 0.f, z = 0.f;
  for (int j = threadIdx.x; j < n; j += 32) {
    const float4 p = bodies[j];
    const float dx = p.x - me.x, dy = p.y - me.y, dz = p.z - me.z;
    const float squared = dx * dx + dy * dy + dz * dz + soft2;
    const float pull = p.w / (squared * sqrtf(squared));
    x += pull * dx;
    y += pull * dy;
    z += pull * dz;
  }
  for (int d = 16; d > 0; d >>= 1) {
    x += __shfl_xor_sync(~0u, x, d);
    y += __shfl_xor_sync(~0u, y, d);
    z += __shfl_xor_sync(~0u, z, d);
  }
  if (threadIdx.x == 0) {
    out[3 * blockIdx.x] = x;
    out[3 * blockIdx.x + 1] = y;
    out[3 * blockIdx.x + 2] = z;
  }
}

extern "C" void run(const real* bodies, real* acceleration, int64_t n, real softening, void*,
                    cudaStream_t stream) {
  const float4* in = reinterpret_cast<const float4*>(bodies);
  const float soft2 = softening * softening;
  if (n <= 2048) {
    few<<<(int)n, 32, 0, stream>>>(in, acceleration, (int)n, soft2);
    return;
  }
  const int chunks = (int)((n + 31) / 32);
  int units = 0;
  for (int first = 0; first < chunks; first += kOwn) units += chunks - first;
  const int blocks = 132 * kBlocks * kWaves, warps = 4 * blocks;
  cudaMemsetAsync(acceleration, 0, n * 3 * sizeof(float), stream);
  pairs<<<blocks, 128, 0, stream>>>(in, acceleration, (int)n, soft2, units / warps, units % warps);
}
