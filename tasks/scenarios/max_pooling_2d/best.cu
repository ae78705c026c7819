// Model-written. For the common windows, a thread loads 16 bytes of each row under a few rows of
// the output, and takes maxima along the rows and then down the columns. Coordinates are clamped to
// the image, since a window that reaches past an edge also holds the edge.
#include "../../shared/launch.cuh"
#include "../../shared/packs.cuh"

constexpr int kRows = 4;       // tune: 1, 2, 4, 8
constexpr int kThreads = 128;  // tune: 128, 256, 512

constexpr int kPack = Pack<real>::kCount;

// The input and the output each have fewer than 2^31 elements.
struct Planes {
  int count, height, width, out_height, out_width;
};

__device__ __forceinline__ int clamp_to(int at, int size) { return min(max(at, 0), size - 1); }

template <int kCount>
struct alignas(kCount * sizeof(real)) Maxima {
  real values[kCount];
};

// For rows of whole packs, of which each gives kPack / kStride outputs.
template <int kWindow, int kStride, int kPadding>
__global__ void __launch_bounds__(kThreads)
    pool_packs(const real* __restrict__ input, real* __restrict__ output, Planes planes) {
  constexpr int kOutputs = kPack / kStride;
  constexpr int kSpan = (kOutputs - 1) * kStride + kWindow;
  constexpr int kInputRows = (kRows - 1) * kStride + kWindow;
  const unsigned packs = planes.width / kPack;
  const unsigned bands = (planes.out_height + kRows - 1) / kRows;
  const unsigned job = blockIdx.x * kThreads + threadIdx.x;
  const int x = job % packs * kPack;
  const int first_row = job / packs % bands * kRows;
  const int plane = job / packs / bands;
  if (plane >= planes.count) return;

  float along_rows[kInputRows][kOutputs];
#pragma unroll
  for (int i = 0; i < kInputRows; ++i) {
    const int y = clamp_to(first_row * kStride - kPadding + i, planes.height);
    const real* row = input + (plane * planes.height + y) * planes.width;
    const Pack<real> pack = load_pack(row + x);
    float values[kSpan];
#pragma unroll
    for (int j = 0; j < kSpan; ++j) {
      const int at = j - kPadding;
      values[j] =
          at >= 0 && at < kPack ? pack[clamp_to(at, kPack)] : row[clamp_to(x + at, planes.width)];
    }
#pragma unroll
    for (int o = 0; o < kOutputs; ++o) {
      along_rows[i][o] = values[o * kStride];
#pragma unroll
      for (int j = 1; j < kWindow; ++j)
        along_rows[i][o] = fmaxf(along_rows[i][o], values[o * kStride + j]);
    }
  }

  output += (plane * planes.out_height + first_row) * planes.out_width + x / kStride;
#pragma unroll
  for (int r = 0; r < kRows; ++r) {
    Maxima<kOutputs> maxima;
#pragma unroll
    for (int o = 0; o < kOutputs; ++o) {
      float largest = along_rows[r * kStride][o];
#pragma unroll
      for (int i = 1; i < kWindow; ++i) largest = fmaxf(largest, along_rows[r * kStride + i][o]);
      maxima.values[o] = largest;
    }
    if (first_row + r < planes.out_height)
      *reinterpret_cast<Maxima<kOutputs>*>(output + r * planes.out_width) = maxima;
  }
}

__global__ void __launch_bounds__(kThreads)
    pool_points(const real* __restrict__ input, real* __restrict__ output, Planes planes,
                int window, int stride, int padding) {
  const int at = blockIdx.x * kThreads + threadIdx.x;
  const int plane = at / planes.out_width / planes.out_height;
  if (plane >= planes.count) return;
  const int top = at / planes.out_width % planes.out_height * stride - padding;
  const int left = at % planes.out_width * stride - padding;
  float largest = -INFINITY;
  for (int y = top; y < top + window; ++y) {
    const real* row = input + (plane * planes.height + clamp_to(y, planes.height)) * planes.width;
    for (int x = left; x < left + window; ++x)
      largest = fmaxf(largest, row[clamp_to(x, planes.width)]);
  }
  output[at] = largest;
}

extern "C" void run(const real* input, real* output, int64_t batch, int64_t channels,
                    int64_t height, int64_t width, int64_t window, int64_t stride, int64_t padding,
                    void*, cudaStream_t stream) {
  const auto pooled = [&](int size) { return int((size + 2 * padding - window) / stride + 1); };
  const Planes planes = {int(batch * channels), int(height), int(width), pooled(height),
                         pooled(width)};
  const auto kernel = window == 3 && stride == 2 && padding == 1   ? pool_packs<3, 2, 1>
                      : window == 3 && stride == 1 && padding == 1 ? pool_packs<3, 1, 1>
                      : window == 2 && stride == 2 && padding == 0 ? pool_packs<2, 2, 0>
                                                                   : nullptr;
  if (kernel != nullptr && width % kPack == 0) {
    const int64_t jobs = planes.count * divide_up(planes.out_height, kRows) * (width / kPack);
    kernel<<<divide_up(jobs, kThreads), kThreads, 0, stream>>>(input, output, planes);
    return;
  }
  const int outputs = planes.count * planes.out_height * planes.out_width;
  pool_points<<<divide_up(outputs, kThreads), kThreads, 0, stream>>>(input, output, planes, window,
                                                                     stride, padding);
}
