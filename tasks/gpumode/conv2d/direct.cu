// Model-written. A direct convolution in f32 that sums each output in one chain of FMAs, by input
// channel, then filter row, then filter column. That is the order of the cuDNN kernel that PyTorch
// takes, so the two agree to the last bit.
//
// A thread owns a strip of neighbouring pixels in a few output channels. For one filter row it
// slides along a window of the input that it holds in registers, so nearly every instruction is an
// FMA. A block's tile is kStrips strips, taken in reading order, in kTileChannels channels.
//
// A chain cannot be split into parts that run at once, but it can be paused. Where the tiles would
// leave part of the card idle, the chains are cut into legs, and each launch takes as many legs as
// fill the card.
#include <cuda_runtime.h>

constexpr int kPixels = 25;      // tune: 9, 15, 25
constexpr int kOutputs = 4;      // tune: 4, 8, 16
constexpr int kGroups = 16;      // tune: 4, 8, 16
constexpr int kStrips = 8;       // tune: 8, 16, 32
constexpr int kBlocksPerSm = 3;  // tune: 1, 2, 3, 4
constexpr int kUnroll = 8;       // tune: 4, 8, 16
constexpr int kStageTaps = 64;   // tune: 32, 64
constexpr int kMostLegs = 16;    // tune: 1, 8, 16, 32

constexpr int kAnyTaps = 0;  // for a kernel that is not compiled for one size of filter
constexpr int kThreads = kGroups * kStrips;
constexpr int kTileChannels = kGroups * kOutputs;
constexpr int kTileSums = kThreads * kOutputs * kPixels;

__host__ __device__ constexpr int divide_up(int a, int b) { return (a + b - 1) / b; }

struct Problem {
  int size, taps, channels, batch;
  int side;           // of the output
  int row_strips;     // strips in a row of the output
  int strips;         // in all images
  int channel_tiles;  // tiles that share their strips
  int tiles;
  int depth;  // terms in a sum
};

static Problem describe(int size, int taps, int channels, int batch) {
  const int side = size - taps + 1;
  const int row_strips = divide_up(side, kPixels);
  const int strips = batch * side * row_strips;
  const int channel_tiles = divide_up(channels, kTileChannels);
  const int tiles = divide_up(strips, kStrips) * channel_tiles;
  const int depth = channels * taps * taps;
  return {size, taps, channels, batch, side, row_strips, strips, channel_tiles, tiles, depth};
}

// filter[channels][depth] becomes packed[channel_tiles][depth][kTileChannels], padded with zeros.
__global__ void __launch_bounds__(256)
    pack_filter(const float* __restrict__ filter, float* __restrict__ packed, Problem problem) {
  __shared__ float patch[kTileChannels][33];
  const int first_term = blockIdx.x * 32;
  const int terms = min(32, problem.depth - first_term);
#pragma unroll
  for (int n = 0; n < kTileChannels / 8; ++n) {
    const int row = n * 8 + threadIdx.x / 32;
    const int term = threadIdx.x % 32;
    const int channel = blockIdx.y * kTileChannels + row;
    const bool inside = channel < problem.channels && term < terms;
    patch[row][term] = inside ? filter[channel * problem.depth + first_term + term] : 0.f;
  }
  __syncthreads();
  packed += (blockIdx.y * problem.depth + first_term) * kTileChannels;
  for (int at = threadIdx.x; at < terms * kTileChannels; at += 256) {
    packed[at] = patch[at % kTileChannels][at / kTileChannels];
  }
}

// What a block needs for a few consecutive filter rows.
template <int kTaps>
struct alignas(16) Stage {
  static constexpr int kMostTaps = kTaps == kAnyTaps ? 32 : kTaps;
  static constexpr int kRows = kStageTaps / kMostTaps;
  static constexpr int kWindow = kPixels + kMostTaps - 1;
  // An odd count of float4s puts neighbouring strips in different banks.
  static constexpr int kPitch = (divide_up(kWindow, 4) | 1) * 4;

  float weights[kStageTaps * kTileChannels];
  float windows[kRows][kStrips][kPitch];
};

// The condition is a predicate, since under a branch the compiler works out each address anew.
template <int kFloats>
__device__ __forceinline__ void start_copy_if(bool wanted, float* to, const float* from) {
#if __CUDA_ARCH__ >= 800
  asm volatile(
      "{\n.reg .pred p;\nsetp.ne.b32 p, %0, 0;\n"
      "@p cp.async.ca.shared.global [%1], [%2], %3;\n}" ::"r"(int{wanted}),
      "r"(static_cast<unsigned>(__cvta_generic_to_shared(to))), "l"(from), "n"(kFloats * 4)
      : "memory");
#else
  for (int n = 0; wanted && n < kFloats; ++n) to[n] = from[n];
#endif
}

__device__ __forceinline__ void await_all_copies() {
#if __CUDA_ARCH__ >= 800
  asm volatile("cp.async.wait_all;" ::: "memory");
#endif
  __syncthreads();
}

__device__ __forceinline__ void load_four(float* to, const float* from) {
  const float4 four = *reinterpret_cast<const float4*>(from);
  to[0] = four.x;
  to[1] = four.y;
  to[2] = four.z;
  to[3] = four.w;
}

// Adds kTaps consecutive terms to each sum. The window is aligned unless kTaps is 1.
template <int kTaps>
__device__ __forceinline__ void add_taps(float (&sums)[kPixels][kOutputs], const float* window,
                                         const float* weights) {
  float pixels[divide_up(kPixels + kTaps - 1, 4) * 4];
  if constexpr (kTaps == 1) {
#pragma unroll
    for (int x = 0; x < kPixels; ++x) pixels[x] = window[x];
  } else {
#pragma unroll
    for (int x = 0; x < kPixels + kTaps - 1; x += 4) load_four(pixels + x, window + x);
  }
  float weight[kTaps][kOutputs];
#pragma unroll
  for (int tap = 0; tap < kTaps; ++tap) {
#pragma unroll
    for (int o = 0; o < kOutputs; o += 4) {
      load_four(weight[tap] + o, weights + tap * kTileChannels + o * kGroups);
    }
  }
  // Pixel by pixel, so that long runs of FMAs share an operand and spare the register banks. Each
  // sum still meets its taps in order.
#pragma unroll
  for (int at = 0; at < kPixels + kTaps - 1; ++at) {
#pragma unroll
    for (int tap = 0; tap < kTaps; ++tap) {
      const int x = at - tap;
      if (x < 0 || x >= kPixels) continue;
#pragma unroll
      for (int o = 0; o < kOutputs; ++o) sums[x][o] = fmaf(pixels[at], weight[tap][o], sums[x][o]);
    }
  }
}

// A block runs one leg of one tile. Jobs count through all tiles' first legs, then their second.
template <int kTaps>
__global__ void __launch_bounds__(kThreads, kBlocksPerSm)
    convolve(const float* __restrict__ input, const float* __restrict__ packed,
             float* __restrict__ output, float* __restrict__ paused, Problem problem, int legs,
             int first_job) {
  using Rows = Stage<kTaps>;
  constexpr int kChunk = kUnroll < Rows::kMostTaps ? kUnroll : Rows::kMostTaps;
  extern __shared__ float4 shared[];
  Rows* stages = reinterpret_cast<Rows*>(shared);

  const int size = problem.size;
  const int taps = kTaps == kAnyTaps ? problem.taps : kTaps;
  const int side = problem.side;
  const int leg = (first_job + blockIdx.x) / problem.tiles;
  const int tile = (first_job + blockIdx.x) % problem.tiles;
  const int channel_tile = tile % problem.channel_tiles;
  const int group = threadIdx.x % kGroups;
  const int slot = threadIdx.x / kGroups;
  const int strip = tile / problem.channel_tiles * kStrips + slot;
  const int left = strip % problem.row_strips * kPixels;
  const int top = strip / problem.row_strips % side;
  const int image = strip / problem.row_strips / side;

  // Filter rows are counted through all input channels.
  const int first_row = problem.channels * taps * leg / legs;
  const int end_row = problem.channels * taps * (leg + 1) / legs;

  // What lies past the input's edge is not copied, and reaches only sums that are not stored.
  const int readable = image < problem.batch ? min(Rows::kWindow, size - left) - group : 0;
  int row_in_channel = first_row % taps;
  int input_at =
      ((image * problem.channels + first_row / taps) * size + top + row_in_channel) * size + left +
      group;
  const auto fetch = [&](Rows& stage, int row) {
    const int rows = min(Rows::kRows, end_row - row);
    const float* weights =
        packed + (channel_tile * problem.depth + row * taps) * kTileChannels + threadIdx.x * 4;
    const int remaining = rows * taps * kTileChannels - threadIdx.x * 4;
#pragma unroll
    for (int at = 0; at < kStageTaps * kTileChannels; at += kThreads * 4) {
      start_copy_if<4>(at < remaining, stage.weights + threadIdx.x * 4 + at, weights + at);
    }
#pragma unroll
    for (int r = 0; r < Rows::kRows; ++r) {
      if (r == rows) break;
      const float* window = input + input_at;
#pragma unroll
      for (int x = 0; x < Rows::kWindow; x += kGroups) {
        start_copy_if<1>(x < readable, stage.windows[r][slot] + group + x, window + x);
      }
      input_at += size;
      if (++row_in_channel == taps) {
        row_in_channel = 0;
        input_at += (size - taps) * size;
      }
    }
  };
  fetch(stages[0], first_row);

  float sums[kPixels][kOutputs];
  paused += tile * kTileSums + threadIdx.x;
#pragma unroll
  for (int n = 0; n < kPixels * kOutputs; ++n) {
    sums[n / kOutputs][n % kOutputs] = leg == 0 ? 0.f : paused[n * kThreads];
  }

  for (int row = first_row, turn = 0; row < end_row; row += Rows::kRows, turn ^= 1) {
    await_all_copies();
    if (row + Rows::kRows < end_row) fetch(stages[turn ^ 1], row + Rows::kRows);
    const int rows = min(Rows::kRows, end_row - row);
    const float* weights = stages[turn].weights + group * 4;
#pragma unroll 1
    for (int r = 0; r < rows; ++r) {
      const float* window = stages[turn].windows[r][slot];
      const float* chunks_end = window + taps / kChunk * kChunk;
#pragma unroll 1
      for (; window != chunks_end; window += kChunk, weights += kChunk * kTileChannels) {
        add_taps<kChunk>(sums, window, weights);
      }
#pragma unroll 1
      for (int tap = 0; tap < taps % kChunk; ++tap, weights += kTileChannels) {
        add_taps<1>(sums, window + tap, weights);
      }
    }
  }

  if (leg + 1 < legs) {
#pragma unroll
    for (int n = 0; n < kPixels * kOutputs; ++n) {
      paused[n * kThreads] = sums[n / kOutputs][n % kOutputs];
    }
    return;
  }

  // Through shared memory, so that neighbouring threads store neighbouring pixels.
  static_assert(kThreads * kPixels * sizeof(float) <= 2 * sizeof(Rows));
  float* turned = reinterpret_cast<float*>(shared) + slot * kGroups * kPixels;
  const int pixels = image < problem.batch ? min(kPixels, side - left) : 0;
#pragma unroll
  for (int o = 0; o < kOutputs; ++o) {
    __syncthreads();
#pragma unroll
    for (int x = 0; x < kPixels; ++x) turned[group * kPixels + x] = sums[x][o];
    __syncthreads();
    for (int owner = 0; owner < kGroups; ++owner) {
      const int channel = channel_tile * kTileChannels + (o / 4 * kGroups + owner) * 4 + o % 4;
      if (channel >= problem.channels) break;
      float* to = output + ((image * problem.channels + channel) * side + top) * side + left;
#pragma unroll
      for (int x = 0; x < kPixels; x += kGroups) {
        if (group + x < pixels) to[group + x] = turned[owner * kPixels + group + x];
      }
    }
  }
}

// The count of legs that finishes soonest, when `width` blocks run at once.
static int choose_legs(const Problem& problem, int width) {
  constexpr int kPauseTerms = 64;  // a launch and a pause take about as long as this many terms
  const auto cost = [&](int legs) {
    return divide_up(problem.tiles * legs, width) * (problem.depth / legs + kPauseTerms);
  };
  int best = 1;
  for (int legs = 2; legs <= min(kMostLegs, problem.channels); ++legs) {
    if (cost(legs) < cost(best)) best = legs;
  }
  return best;
}

template <int kTaps>
static void launch(const float* input, const float* packed, float* output, float* paused,
                   const Problem& problem, cudaStream_t stream) {
  constexpr int kSharedBytes = 2 * sizeof(Stage<kTaps>);
  const auto kernel = convolve<kTaps>;
  cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, kSharedBytes);
  int device = 0;
  int sms = 1;
  int blocks_per_sm = 1;
  cudaGetDevice(&device);
  cudaDeviceGetAttribute(&sms, cudaDevAttrMultiProcessorCount, device);
  cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks_per_sm, kernel, kThreads, kSharedBytes);
  // No wider than the count of tiles, so that a launch never holds two legs of one.
  const int width = sms * max(1, min(blocks_per_sm, problem.tiles / sms));
  const int legs = problem.tiles > width ? choose_legs(problem, width) : 1;
  const int jobs = problem.tiles * legs;
  const int step = legs == 1 ? jobs : width;
  for (int first_job = 0; first_job < jobs; first_job += step) {
    kernel<<<min(step, jobs - first_job), kThreads, kSharedBytes, stream>>>(
        input, packed, output, paused, problem, legs, first_job);
  }
}

static size_t packed_floats(const Problem& problem) {
  return size_t{kTileChannels} * problem.channel_tiles * problem.depth;
}

extern "C" size_t workspace_bytes(int64_t size, int64_t taps, int64_t channels, int64_t batch) {
  const Problem problem = describe(size, taps, channels, batch);
  return (packed_floats(problem) + size_t{kTileSums} * problem.tiles) * sizeof(float);
}

extern "C" void run(const real* input, const real* filter, real* output, int64_t size, int64_t taps,
                    int64_t channels, int64_t batch, void* workspace, cudaStream_t stream) {
  const Problem problem = describe(size, taps, channels, batch);
  float* packed = static_cast<float*>(workspace);
  float* paused = packed + packed_floats(problem);
  pack_filter<<<dim3(divide_up(problem.depth, 32), problem.channel_tiles), 256, 0, stream>>>(
      filter, packed, problem);
  const auto launcher = taps == 8    ? launch<8>
                        : taps == 16 ? launch<16>
                        : taps == 32 ? launch<32>
                                     : launch<kAnyTaps>;
  launcher(input, packed, output, paused, problem, stream);
}
