// Model-written. A block copies a few planes of one image into shared memory, where scattered reads
// are cheap, and a point's position and weights serve them all. Large planes are read in place.
#include <cuda_pipeline.h>

#include <algorithm>

#include "../../shared/tabulate.cuh"

constexpr int kThreads = 256;        // tune: 128, 256, 512
constexpr int kStagedValues = 8192;  // tune: 4096, 8192, 12288

// One block takes all of an image's points, so many of them are better spread over the chip.
constexpr int kMostStagedPoints = 16384;

struct Sizes {
  int channels, height, width, points;
};

// The four pixels around a point.
class Taps {
 public:
  __device__ Taps(float2 point, Sizes sizes) {
    const float col = to_pixel(point.x, sizes.width);
    const float row = to_pixel(point.y, sizes.height);
    const int left = col;
    const int top = row;
    corner_ = top * sizes.width + left;
    right_ = left + 1 < sizes.width ? 1 : 0;
    down_ = top + 1 < sizes.height ? sizes.width : 0;
    shares_ = {col - left, row - top};
  }

  __device__ float sample(const float* plane) const {
    const float* upper = plane + corner_;
    const float* lower = upper + down_;
    return blend(blend(upper[0], upper[right_], shares_.x),
                 blend(lower[0], lower[right_], shares_.x), shares_.y);
  }

 private:
  static __device__ float to_pixel(float coordinate, int size) {
    return fminf(fmaxf(((coordinate + 1) * size - 1) / 2, 0), size - 1);
  }

  static __device__ float blend(float from, float to, float share) {
    return from + share * (to - from);
  }

  int corner_, right_, down_;
  float2 shares_;
};

__global__ void __launch_bounds__(kThreads)
    sample_staged(const float* __restrict__ x, const float2* __restrict__ grid,
                  float* __restrict__ y, Sizes sizes, int planes_per_block) {
  __shared__ __align__(16) float staged[kStagedValues];
  const int pixels = sizes.height * sizes.width;
  const int channel = blockIdx.x * planes_per_block;
  const int planes = min(planes_per_block, sizes.channels - channel);
  const int first_plane = blockIdx.y * sizes.channels + channel;
  x += first_plane * pixels;
  y += first_plane * sizes.points;
  grid += blockIdx.y * sizes.points;

  if (pixels % 4 == 0) {
    for (int i = 4 * threadIdx.x; i < planes * pixels; i += 4 * kThreads) {
      __pipeline_memcpy_async(staged + i, x + i, 16);
    }
  } else {
    for (int i = threadIdx.x; i < planes * pixels; i += kThreads) {
      __pipeline_memcpy_async(staged + i, x + i, 4);
    }
  }
  __pipeline_commit();
  float2 next = grid[min(int(threadIdx.x), sizes.points - 1)];
  __pipeline_wait_prior(0);
  __syncthreads();

  for (int i = threadIdx.x; i < sizes.points; i += kThreads) {
    const Taps taps(next, sizes);
    next = grid[min(i + kThreads, sizes.points - 1)];
    for (int p = 0; p < planes; ++p) y[p * sizes.points + i] = taps.sample(staged + p * pixels);
  }
}

struct SampledInPlace {
  const float* x;
  const float2* grid;
  Sizes sizes;
  Divisor channels;

  __device__ float value_at(int plane, int point) const {
    const Taps taps(__ldg(grid + (channels.quotient(plane) * sizes.points + point)), sizes);
    return taps.sample(x + plane * sizes.height * sizes.width);
  }
};

extern "C" void run(const real* x, const real* grid, real* y, int64_t batch, int64_t channels,
                    int64_t height, int64_t width, int64_t out_height, int64_t out_width, void*,
                    cudaStream_t stream) {
  const Sizes sizes{int(channels), int(height), int(width), int(out_height * out_width)};
  const auto* points = reinterpret_cast<const float2*>(grid);
  const int planes_per_block = std::min(kStagedValues / (height * width), channels);
  if (planes_per_block > 0 && sizes.points <= kMostStagedPoints) {
    const dim3 blocks(divide_up(channels, planes_per_block), batch);
    sample_staged<<<blocks, kThreads, 0, stream>>>(x, points, y, sizes, planes_per_block);
  } else {
    const SampledInPlace sampled{x, points, sizes, Divisor(channels)};
    tabulate<kThreads, 1>(sampled, y, batch * channels, sizes.points, stream);
  }
}
