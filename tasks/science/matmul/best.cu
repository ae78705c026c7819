// Model-written, in a run of `hone optimize`. docs/results.md has its time.
// c[m][n] = a[m][k] b[k][n] to f32 accuracy on the tensor cores, timed at 4096^3.
// Rows of a and columns of b are scaled by powers of two (largest value near 2^15) and split into
// f16 parts hi + lo, stored as ready-swizzled 32 KB units of 128 rows x 64 k. A persistent kernel
// (256 x 128 tiles, one producer and two consumer warpgroups, a ring of seven units, a multicast
// within a cluster) forms lo*hi + hi*lo + hi*hi by wgmma, 64 terms at a time, and adds those
// partial sums in ordinary f32.
// Range: a nonzero scaled value below 2^-3 may lose up to 2^-25, so at most 2^-10 in a result.
// Such values are counted for each row and column. A result that cannot be shown to dwarf that
// loss, or that is NaN, is recomputed in plain f32 from the original inputs.
// Small or unaligned shapes take a plain tiled f32 kernel.
#include <cuda_fp16.h>
#include <cuda_runtime.h>

constexpr int kCluster = 2;  // tune: 1, 2
constexpr int kTurns = 1;    // tune: 0, 1
constexpr int kGroup = 8;    // tune: 4, 8, 16

constexpr int kSlots = 7;
constexpr int kUnit = 32768;  // bytes: the hi plane, then the lo plane
constexpr int kPlane = 16384;
constexpr int kSharedBytes = kSlots * kUnit + 1024 + 128;
constexpr float kDemand = 16384.f;  // scaled magnitude that a result needs per tiny input
constexpr unsigned kAll = 0xffffffffu;

// ---------------------------------------------------------------- splitting

__device__ __forceinline__ int shift_for(unsigned largest_bits) {
  const int exponent = (int)(largest_bits >> 23) - 127;
  return max(-60, min(60, 14 - exponent));
}

__device__ __forceinline__ float power_of_two(int e) { return __int_as_float((127 + e) << 23); }

__device__ __forceinline__ void split_pair(float x, float y, float scale, unsigned& hi,
                                           unsigned& lo, int& tiny) {
  const float sx = x * scale;
  const float sy = y * scale;
  if (x != 0.f && fabsf(sx) < 0.125f) ++tiny;
  if (y != 0.f && fabsf(sy) < 0.125f) ++tiny;
  const __half2 h = __floats2half2_rn(sx, sy);
  const float2 back = __half22float2(h);
  const __half2 l = __floats2half2_rn(sx - back.x, sy - back.y);
  hi = *reinterpret_cast<const unsigned*>(&h);
  lo = *reinterpret_cast<const unsigned*>(&l);
}

__device__ __forceinline__ void split_eight(const float (&v)[8], float scale, uint4& hi, uint4& lo,
                                            int& tiny) {
  split_pair(v[0], v[1], scale, hi.x, lo.x, tiny);
  split_pair(v[2], v[3], scale, hi.y, lo.y, tiny);
  split_pair(v[4], v[5], scale, hi.z, lo.z, tiny);
  split_pair(v[6], v[7], scale, hi.w, lo.w, tiny);
}

// One block for each padded row. Also clears the columns' statistics.
// An info is (inverse scale, kDemand * number of tiny values).
template <int kChunks>
__global__ void __launch_bounds__(256)
    split_a(const float* __restrict__ a, uint4* __restrict__ units, float2* __restrict__ row_info,
            float2* __restrict__ col_info, unsigned* __restrict__ col_max, int m, int k, int steps,
            int padded_n) {
  __shared__ unsigned warp_max[8];
  __shared__ int tiny_total;
  const int t = threadIdx.x;
  const int row = blockIdx.x;
  const int id = row * 256 + t;
  if (id < padded_n) {
    col_info[id] = make_float2(0.f, 0.f);
    col_max[id] = 0u;
  }
  if (t == 0) tiny_total = 0;

  float v[kChunks][8];
#pragma unroll
  for (int i = 0; i < kChunks; ++i) {
    const int chunk = t + 256 * i;
    float4 p = make_float4(0.f, 0.f, 0.f, 0.f);
    float4 q = p;
    if (row < m && chunk * 8 < k) {
      const float4* source = reinterpret_cast<const float4*>(a + (size_t)row * k + chunk * 8);
      p = __ldg(source);
      q = __ldg(source + 1);
    }
    v[i][0] = p.x;
    v[i][1] = p.y;
    v[i][2] = p.z;
    v[i][3] = p.w;
    v[i][4] = q.x;
    v[i][5] = q.y;
    v[i][6] = q.z;
    v[i][7] = q.w;
  }
  float largest = 0.f;
#pragma unroll
  for (int i = 0; i < kChunks; ++i) {
#pragma unroll
    for (int j = 0; j < 8; ++j) largest = fmaxf(largest, fabsf(v[i][j]));
  }
  unsigned bits = __reduce_max_sync(kAll, __float_as_uint(largest));
  if ((t & 31) == 0) warp_max[t >> 5] = bits;
  __syncthreads();
#pragma unroll
  for (int w = 0; w < 8; ++w) bits = max(bits, warp_max[w]);
  const int shift = shift_for(bits);
  const float scale = power_of_two(shift);

  int tiny = 0;
#pragma unroll
  for (int i = 0; i < kChunks; ++i) {
    const int chunk = t + 256 * i;
    if (chunk < steps * 8) {
      uint4 hi, lo;
      split_eight(v[i], scale, hi, lo, tiny);
      uint4* target = units + (size_t)((row >> 7) * steps + (chunk >> 3)) * 2048 + (row & 127) * 8 +
                      ((chunk ^ row) & 7);
      target[0] = hi;
      target[1024] = lo;
    }
  }
  if (tiny != 0) atomicAdd(&tiny_total, tiny);
  __syncthreads();
  if (t == 0) row_info[row] = make_float2(power_of_two(-shift), kDemand * (float)tiny_total);
}

// One block for 128 rows x 128 columns of b.
__global__ void __launch_bounds__(256)
    column_max(const float* __restrict__ b, unsigned* __restrict__ col_max, int n, int k) {
  __shared__ __align__(16) float part[8][128];
  const int t = threadIdx.x;
  const int lane = t & 31;
  const int warp = t >> 5;
  const int col = blockIdx.x * 128 + lane * 4;
  float4 best = make_float4(0.f, 0.f, 0.f, 0.f);
  if (col < n) {
#pragma unroll
    for (int i = 0; i < 16; ++i) {
      const int row = min((int)blockIdx.y * 128 + i * 8 + warp, k - 1);
      const float4 p = __ldg(reinterpret_cast<const float4*>(b + (size_t)row * n + col));
      best.x = fmaxf(best.x, fabsf(p.x));
      best.y = fmaxf(best.y, fabsf(p.y));
      best.z = fmaxf(best.z, fabsf(p.z));
      best.w = fmaxf(best.w, fabsf(p.w));
    }
  }
  *reinterpret_cast<float4*>(&part[warp][lane * 4]) = best;
  __syncthreads();
  if (t < 128) {
    float largest = 0.f;
#pragma unroll
    for (int w = 0; w < 8; ++w) largest = fmaxf(largest, part[w][t]);
    atomicMax(col_max + blockIdx.x * 128 + t, __float_as_uint(largest));
  }
}

// One block for each unit: 64 rows x 128 columns of b, transposed. Runs from the end of b, which
// is still in L2.
__global__ void __launch_bounds__(256)
    split_b(const float* __restrict__ b, uint4* __restrict__ units, float2* col_info,
            const unsigned* __restrict__ col_max, int n, int k, int steps) {
  __shared__ uint4 stage[2048];
  const int t = threadIdx.x;
  const int lane = t & 31;
  const int warp = t >> 5;
  const int step = steps - 1 - (int)blockIdx.y;
  const int col = blockIdx.x * 128 + lane * 4;
  const int row = step * 64 + warp * 8;
  const bool inside = col < n && row < k;  // n % 4 == 0 and k % 8 == 0

  float v[4][8];
#pragma unroll
  for (int i = 0; i < 8; ++i) {
    float4 p = make_float4(0.f, 0.f, 0.f, 0.f);
    if (inside) p = __ldg(reinterpret_cast<const float4*>(b + (size_t)(row + i) * n + col));
    v[0][i] = p.x;
    v[1][i] = p.y;
    v[2][i] = p.z;
    v[3][i] = p.w;
  }
  const uint4 four = *reinterpret_cast<const uint4*>(col_max + col);
  const unsigned largest[4] = {four.x, four.y, four.z, four.w};
#pragma unroll
  for (int j = 0; j < 4; ++j) {
    const int shift = shift_for(largest[j]);
    int tiny = 0;
    uint4 hi, lo;
    split_eight(v[j], power_of_two(shift), hi, lo, tiny);
    const int at = (lane * 4 + j) * 8 + (warp ^ (lane & 7));
    stage[at] = hi;
    stage[at + 1024] = lo;
    if (tiny != 0) atomicAdd(&col_info[col + j].y, kDemand * (float)tiny);
    if (row == 0) col_info[col + j].x = power_of_two(-shift);
  }
  __syncthreads();
  uint4* target = units + (size_t)(blockIdx.x * steps + step) * 2048;
#pragma unroll
  for (int i = 0; i < 8; ++i) {
    const int at = t + 256 * i;
    const int line = at >> 3;
    target[at] = stage[line * 8 + ((at ^ line ^ (line >> 2)) & 7)];
  }
}

// ---------------------------------------------------------------- the product

__device__ __forceinline__ void barrier_wait(uint32_t barrier, uint32_t parity) {
  uint32_t done;
  do {
    asm volatile(
        "{\n.reg .pred p;\n"
        "mbarrier.try_wait.parity.shared::cta.b64 p, [%1], %2;\n"
        "selp.u32 %0, 1, 0, p;\n}\n"
        : "=r"(done)
        : "r"(barrier), "r"(parity)
        : "memory");
  } while (!done);
}

__device__ __forceinline__ void sync_cluster() {
  asm volatile("barrier.cluster.arrive;\nbarrier.cluster.wait;\n" ::: "memory");
}

struct Ring {
  uint32_t base;
  uint32_t slot;
  uint32_t phase;

  __device__ __forceinline__ uint32_t data(uint32_t s) const { return base + s * kUnit; }
  __device__ __forceinline__ uint32_t full(uint32_t s) const {
    return base + kSlots * kUnit + s * 8;
  }
  __device__ __forceinline__ uint32_t empty(uint32_t s) const { return full(s) + 64; }

  __device__ __forceinline__ void advance() {
    if (++slot == kSlots) {
      slot = 0;
      phase ^= 1;
    }
  }

  // Producer: fetch one unit. With kCommon each block of the cluster fetches half for both.
  template <bool kCommon>
  __device__ __forceinline__ void fill(const char* source, uint32_t rank) {
    barrier_wait(empty(slot), phase ^ 1);
    asm volatile("mbarrier.arrive.expect_tx.shared::cta.b64 _, [%0], %1;" ::"r"(full(slot)),
                 "r"((uint32_t)kUnit)
                 : "memory");
    if constexpr (kCommon) {
      asm volatile(
          "cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes.multicast::cluster"
          " [%0], [%1], %2, [%3], %4;" ::"r"(data(slot) + rank * kPlane),
          "l"(source + rank * kPlane), "r"((uint32_t)kPlane), "r"(full(slot)), "h"((uint16_t)3)
          : "memory");
    } else {
      asm volatile(
          "cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes"
          " [%0], [%1], %2, [%3];" ::"r"(data(slot)),
          "l"(source), "r"((uint32_t)kUnit), "r"(full(slot))
          : "memory");
    }
    advance();
  }

  __device__ __forceinline__ uint32_t acquire() {
    const uint32_t s = slot;
    barrier_wait(full(s), phase);
    advance();
    return s;
  }

  // Each consumer warp tells every block of the cluster.
  __device__ __forceinline__ void release(uint32_t s, int lane) const {
    if (lane < kCluster) {
      if constexpr (kCluster == 1) {
        asm volatile("mbarrier.arrive.shared::cta.b64 _, [%0];" ::"r"(empty(s)) : "memory");
      } else {
        asm volatile(
            "{\n.reg .b32 remote;\n"
            "mapa.shared::cluster.u32 remote, %0, %1;\n"
            "mbarrier.arrive.shared::cluster.b64 _, [remote];\n}\n" ::"r"(empty(s)),
            "r"(lane)
            : "memory");
      }
    }
  }
};

// K-major, 128-byte swizzle, 1024 bytes between groups of eight rows.
__device__ __forceinline__ uint64_t descriptor(uint32_t low) {
  return ((uint64_t)0x40000040u << 32) | low;
}

#define EIGHT(i)                                                                              \
  "+f"(d[i]), "+f"(d[i + 1]), "+f"(d[i + 2]), "+f"(d[i + 3]), "+f"(d[i + 4]), "+f"(d[i + 5]), \
      "+f"(d[i + 6]), "+f"(d[i + 7])

__device__ __forceinline__ void wgmma(float (&d)[64], uint32_t a, uint32_t b, int accumulate) {
  asm volatile(
      "{\n.reg .pred p;\n"
      "setp.ne.b32 p, %66, 0;\n"
      "wgmma.mma_async.sync.aligned.m64n128k16.f32.f16.f16 {"
      "%0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14, %15, "
      "%16, %17, %18, %19, %20, %21, %22, %23, %24, %25, %26, %27, %28, %29, %30, %31, "
      "%32, %33, %34, %35, %36, %37, %38, %39, %40, %41, %42, %43, %44, %45, %46, %47, "
      "%48, %49, %50, %51, %52, %53, %54, %55, %56, %57, %58, %59, %60, %61, %62, %63"
      "}, %64, %65, p, 1, 1, 0, 0;\n}\n"
      : EIGHT(0), EIGHT(8), EIGHT(16), EIGHT(24), EIGHT(32), EIGHT(40), EIGHT(48), EIGHT(56)
      : "l"(descriptor(a)), "l"(descriptor(b)), "r"(accumulate)
      : "memory");
}

__device__ __forceinline__ void pin(float (&d)[64]) {
#pragma unroll
  for (int i = 0; i < 64; ++i) asm volatile("" : "+f"(d[i])::"memory");
}

__device__ __forceinline__ void take_turn(int wg) {
  if constexpr (kTurns != 0) asm volatile("bar.sync %0, 256;" ::"r"(1 + wg) : "memory");
}

__device__ __forceinline__ void pass_turn(int wg) {
  if constexpr (kTurns != 0) asm volatile("bar.arrive %0, 256;" ::"r"(2 - wg) : "memory");
}

// part = (this warpgroup's 64 rows of unit a) x (unit b), the small terms first.
__device__ __forceinline__ void multiply(float (&part)[64], uint32_t a_address, uint32_t b_address,
                                         int wg) {
  const uint32_t a = (((a_address + wg * 8192) & 0x3FFFFu) >> 4) | 0x10000u;
  const uint32_t b = ((b_address & 0x3FFFFu) >> 4) | 0x10000u;
  constexpr uint32_t kLow = kPlane >> 4;
  __syncwarp();
  take_turn(wg);
  pin(part);
  asm volatile("wgmma.fence.sync.aligned;" ::: "memory");
#pragma unroll
  for (int i = 0; i < 4; ++i) {
    wgmma(part, a + kLow + 2 * i, b + 2 * i, i != 0);
    wgmma(part, a + 2 * i, b + kLow + 2 * i, 1);
  }
#pragma unroll
  for (int i = 0; i < 4; ++i) wgmma(part, a + 2 * i, b + 2 * i, 1);
  asm volatile("wgmma.commit_group.sync.aligned;" ::: "memory");
  pass_turn(wg);
  asm volatile("wgmma.wait_group.sync.aligned 0;" ::: "memory");
  pin(part);
}

__device__ __forceinline__ void add_to(float (&total)[64], const float (&part)[64]) {
#pragma unroll
  for (int i = 0; i < 64; ++i) total[i] += part[i];
}

// Unscales and stores a thread's results in two rows, and says whether any is in doubt. The total
// and the last partial sum are both lower bounds on the sum of the products' magnitudes.
__device__ __forceinline__ bool finish(const float (&total)[64], const float (&part)[64],
                                       float* __restrict__ c, const float2* __restrict__ row_info,
                                       const float2* __restrict__ col_info, int row, int col, int m,
                                       int n) {
  const float2 upper = __ldg(row_info + row);
  const float2 lower = __ldg(row_info + row + 8);
  const float4* infos = reinterpret_cast<const float4*>(col_info + col);
  float* out_upper = c + (size_t)row * n + col;
  float* out_lower = out_upper + 8 * n;
  bool doubt = false;
#pragma unroll
  for (int j = 0; j < 16; ++j) {
    const float4 info = __ldg(infos + 4 * j);
    const bool inside = col + 8 * j < n;
    const bool has_upper = inside & (row < m);
    const bool has_lower = inside & (row + 8 < m);
    const bool ok0 = fabsf(total[4 * j]) + fabsf(part[4 * j]) >= upper.y + info.y;
    const bool ok1 = fabsf(total[4 * j + 1]) + fabsf(part[4 * j + 1]) >= upper.y + info.w;
    const bool ok2 = fabsf(total[4 * j + 2]) + fabsf(part[4 * j + 2]) >= lower.y + info.y;
    const bool ok3 = fabsf(total[4 * j + 3]) + fabsf(part[4 * j + 3]) >= lower.y + info.w;
    doubt |= (has_upper & !(ok0 & ok1)) | (has_lower & !(ok2 & ok3));
    const float2 first =
        make_float2(total[4 * j] * (upper.x * info.x), total[4 * j + 1] * (upper.x * info.z));
    const float2 second =
        make_float2(total[4 * j + 2] * (lower.x * info.x), total[4 * j + 3] * (lower.x * info.z));
    if (has_upper) *reinterpret_cast<float2*>(out_upper + 8 * j) = first;
    if (has_lower) *reinterpret_cast<float2*>(out_lower + 8 * j) = second;
  }
  return doubt;
}

// All of one thread's results in a tile again, in plain f32.
__device__ __forceinline__ void recompute(const float* __restrict__ a, const float* __restrict__ b,
                                          float* c, int row, int col, int m, int n, int k) {
#pragma unroll 1
  for (int piece = 0; piece < 32; ++piece) {
    const int r = row + (piece >> 4) * 128;
    const int x = col + (piece & 15) * 8;
    if (r >= m || x >= n) continue;
    const float* upper = a + (size_t)r * k;
    const float* lower = a + (size_t)min(r + 8, m - 1) * k;
    float2 s = make_float2(0.f, 0.f);
    float2 t = make_float2(0.f, 0.f);
#pragma unroll 8
    for (int i = 0; i < k; ++i) {
      const float2 w = __ldg(reinterpret_cast<const float2*>(b + (i * n + x)));
      const float u = __ldg(upper + i);
      const float l = __ldg(lower + i);
      s.x = fmaf(u, w.x, s.x);
      s.y = fmaf(u, w.y, s.y);
      t.x = fmaf(l, w.x, t.x);
      t.y = fmaf(l, w.y, t.y);
    }
    *reinterpret_cast<float2*>(c + (size_t)r * n + x) = s;
    if (r + 8 < m) *reinterpret_cast<float2*>(c + (size_t)(r + 8) * n + x) = t;
  }
}

// A job is one cluster's tiles. Gives (tile row of 256, tile column of 128).
__device__ __forceinline__ int2 locate(int job, int jobs_m, int jobs_n, int rank) {
  const int group = job / (kGroup * jobs_n);
  const int within = job - group * kGroup * jobs_n;
  const int height = min(kGroup, jobs_m - group * kGroup);
  return make_int2(group * kGroup + within % height, within / height * kCluster + rank);
}

__global__ void __cluster_dims__(kCluster, 1, 1) __launch_bounds__(384, 1)
    product(const char* __restrict__ a_units, const char* __restrict__ b_units,
            const float2* __restrict__ row_info, const float2* __restrict__ col_info,
            const float* __restrict__ a, const float* __restrict__ b, float* c, int m, int n, int k,
            int steps, int jobs_m, int jobs_n) {
  extern __shared__ __align__(16) unsigned char dynamic_shared[];
  Ring ring;
  ring.base = ((uint32_t)__cvta_generic_to_shared(dynamic_shared) + 1023u) & ~1023u;
  ring.slot = 0;
  ring.phase = 0;

  if (threadIdx.x == 0) {
    for (int s = 0; s < kSlots; ++s) {
      asm volatile("mbarrier.init.shared::cta.b64 [%0], %1;" ::"r"(ring.full(s)), "r"(1)
                   : "memory");
      asm volatile("mbarrier.init.shared::cta.b64 [%0], %1;" ::"r"(ring.empty(s)), "r"(8 * kCluster)
                   : "memory");
    }
    asm volatile("fence.mbarrier_init.release.cluster;" ::: "memory");
    asm volatile("fence.proxy.async;" ::: "memory");
  }
  __syncthreads();
  sync_cluster();

  const int wg = __shfl_sync(kAll, (int)(threadIdx.x >> 7), 0);
  const int rank = blockIdx.x % kCluster;
  const int first_job = blockIdx.x / kCluster;
  const int stride = gridDim.x / kCluster;
  const int jobs = jobs_m * jobs_n;

  if (wg == 2) {
    asm volatile("setmaxnreg.dec.sync.aligned.u32 40;");
    if (threadIdx.x == 256) {
#pragma unroll 1
      for (int job = first_job; job < jobs; job += stride) {
        const int2 tile = locate(job, jobs_m, jobs_n, rank);
        const size_t strip = (size_t)steps * kUnit;
        const char* from_a = a_units + 2 * tile.x * strip;
        const char* from_b = b_units + tile.y * strip;
#pragma unroll 1
        for (int step = 0; step < steps; ++step) {
          ring.fill<(kCluster == 2)>(from_a, rank);
          ring.fill<false>(from_b, rank);
          ring.fill<(kCluster == 2)>(from_a + strip, rank);
          from_a += kUnit;
          from_b += kUnit;
        }
      }
    }
    __syncwarp();
    sync_cluster();
  } else {
    asm volatile("setmaxnreg.inc.sync.aligned.u32 232;");
    const int lane = threadIdx.x & 31;
    if (wg == 1) pass_turn(wg);

#pragma unroll 1
    for (int job = first_job; job < jobs; job += stride) {
      float top[64], bottom[64], part[64];
#pragma unroll
      for (int i = 0; i < 64; ++i) {
        top[i] = 0.f;
        bottom[i] = 0.f;
        part[i] = 0.f;
      }

#pragma unroll 1
      for (int step = 1; step < steps; ++step) {
        const uint32_t slot_top = ring.acquire();
        const uint32_t slot_b = ring.acquire();
        multiply(part, ring.data(slot_top), ring.data(slot_b), wg);
        ring.release(slot_top, lane);
        add_to(top, part);
        pin(top);
        const uint32_t slot_bottom = ring.acquire();
        multiply(part, ring.data(slot_bottom), ring.data(slot_b), wg);
        ring.release(slot_b, lane);
        ring.release(slot_bottom, lane);
        add_to(bottom, part);
        pin(bottom);
      }

      // The last step, with the stores.
      const int2 tile = locate(job, jobs_m, jobs_n, rank);
      const int row = tile.x * 256 + (int)(threadIdx.x >> 5) * 16 + (lane >> 2);
      const int col = tile.y * 128 + (lane & 3) * 2;
      const uint32_t slot_top = ring.acquire();
      const uint32_t slot_b = ring.acquire();
      multiply(part, ring.data(slot_top), ring.data(slot_b), wg);
      ring.release(slot_top, lane);
      add_to(top, part);
      int doubt = finish(top, part, c, row_info, col_info, row, col, m, n) ? 1 : 0;
      asm volatile("" : "+r"(doubt)::"memory");
      const uint32_t slot_bottom = ring.acquire();
      multiply(part, ring.data(slot_bottom), ring.data(slot_b), wg);
      ring.release(slot_b, lane);
      ring.release(slot_bottom, lane);
      add_to(bottom, part);
      doubt |= finish(bottom, part, c, row_info, col_info, row + 128, col, m, n) ? 1 : 0;
      if (doubt != 0) recompute(a, b, c, row, col, m, n, k);
      __syncwarp();
    }

    if (wg == 0) take_turn(wg);  // takes up the other warpgroup's last pass
    sync_cluster();
  }
}

// ---------------------------------------------------------------- any shape

__global__ void __launch_bounds__(256)
    general(const float* __restrict__ a, const float* __restrict__ b, float* __restrict__ c, int m,
            int n, int k) {
  __shared__ float tile_a[64][17];
  __shared__ float tile_b[16][64];
  const int t = threadIdx.x;
  const int tx = t & 15;
  const int ty = t >> 4;
  const int row0 = blockIdx.y * 64;
  const int col0 = blockIdx.x * 64;
  float sum[4][4] = {};
  for (int k0 = 0; k0 < k; k0 += 16) {
#pragma unroll
    for (int i = 0; i < 4; ++i) {
      const int row = row0 + ty + 16 * i;
      tile_a[ty + 16 * i][tx] = (row < m && k0 + tx < k) ? a[row * k + k0 + tx] : 0.f;
      const int depth = (t >> 6) + 4 * i;
      const int col = col0 + (t & 63);
      tile_b[depth][t & 63] = (k0 + depth < k && col < n) ? b[(k0 + depth) * n + col] : 0.f;
    }
    __syncthreads();
#pragma unroll
    for (int d = 0; d < 16; ++d) {
#pragma unroll
      for (int i = 0; i < 4; ++i) {
#pragma unroll
        for (int j = 0; j < 4; ++j) {
          sum[i][j] = fmaf(tile_a[ty + 16 * i][d], tile_b[d][tx + 16 * j], sum[i][j]);
        }
      }
    }
    __syncthreads();
  }
#pragma unroll
  for (int i = 0; i < 4; ++i) {
#pragma unroll
    for (int j = 0; j < 4; ++j) {
      const int row = row0 + ty + 16 * i;
      const int col = col0 + tx + 16 * j;
      if (row < m && col < n) c[row * n + col] = sum[i][j];
    }
  }
}

// ---------------------------------------------------------------- host

static bool friendly(int64_t m, int64_t n, int64_t k) {
  return m >= 128 && n >= 128 && k >= 256 && n % 4 == 0 && k % 8 == 0;
}

static size_t pad_to(int64_t value, int64_t unit) {
  return (size_t)((value + unit - 1) / unit * unit);
}

extern "C" size_t workspace_bytes(int64_t m, int64_t n, int64_t k) {
  if (!friendly(m, n, k)) return 256;
  const size_t pm = pad_to(m, 256);
  const size_t pn = pad_to(n, 256);
  return (pm + pn) * pad_to(k, 64) * 4 + pm * 8 + pn * 12;
}

extern "C" void run(const real* a, const real* b, real* c, int64_t m, int64_t n, int64_t k,
                    void* workspace, cudaStream_t stream) {
  const int rows = (int)m;
  const int cols = (int)n;
  const int depth = (int)k;
  if (!friendly(m, n, k)) {
    general<<<dim3((cols + 63) / 64, (rows + 63) / 64), 256, 0, stream>>>(a, b, c, rows, cols,
                                                                          depth);
    return;
  }
  const int pm = (int)pad_to(m, 256);
  const int pn = (int)pad_to(n, 256);
  const int pk = (int)pad_to(k, 64);
  const int steps = pk / 64;
  char* a_units = static_cast<char*>(workspace);
  char* b_units = a_units + (size_t)pm * pk * 4;
  float2* row_info = reinterpret_cast<float2*>(b_units + (size_t)pn * pk * 4);
  float2* col_info = row_info + pm;
  unsigned* col_max = reinterpret_cast<unsigned*>(col_info + pn);

  if (pk <= 4096) {
    split_a<2><<<pm, 256, 0, stream>>>(a, reinterpret_cast<uint4*>(a_units), row_info, col_info,
                                       col_max, rows, depth, steps, pn);
  } else {
    split_a<4><<<pm, 256, 0, stream>>>(a, reinterpret_cast<uint4*>(a_units), row_info, col_info,
                                       col_max, rows, depth, steps, pn);
  }
  column_max<<<dim3(pn / 128, (depth + 127) / 128), 256, 0, stream>>>(b, col_max, cols, depth);
  split_b<<<dim3(pn / 128, steps), 256, 0, stream>>>(b, reinterpret_cast<uint4*>(b_units), col_info,
                                                     col_max, cols, depth, steps);

  int device = 0;
  int sms = 132;
  cudaGetDevice(&device);
  cudaDeviceGetAttribute(&sms, cudaDevAttrMultiProcessorCount, device);
  const int jobs_m = pm / 256;
  const int jobs_n = pn / (128 * kCluster);
  const int jobs = jobs_m * jobs_n;
  const int most = sms / kCluster;
  const int rounds = (jobs + most - 1) / most;
  const int clusters = (jobs + rounds - 1) / rounds;
  cudaFuncSetAttribute(product, cudaFuncAttributeMaxDynamicSharedMemorySize, kSharedBytes);
  product<<<clusters * kCluster, 384, kSharedBytes, stream>>>(
      a_units, b_units, row_info, col_info, a, b, c, rows, cols, depth, steps, jobs_m, jobs_n);
}
