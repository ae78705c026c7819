// A convolution layer in f32, plain or transposed, by the one of three methods that suits its
// shape.
#pragma once

#include "reductions.cuh"
#include "winograd.cuh"

constexpr int kThreads = 128;     // tune: 64, 128, 256
constexpr int kLanesPerSum = 32;  // tune: 16, 32
constexpr int kThreadChannels = 8;

// For tiny layers: lanes share out the terms of one output, so that memory is waited for once.
__global__ void __launch_bounds__(kThreads) sum_across_lanes(LayerArrays arrays, LayerShape shape) {
  const unsigned at = (blockIdx.x * kThreads + threadIdx.x) / kLanesPerSum;
  const unsigned pixels = shape.out_height * shape.out_width;
  const int image = blockIdx.z;
  const int out_channel = blockIdx.y;
  const int top = at / shape.out_width - shape.padding_y;
  const int left = at % shape.out_width - shape.padding_x;
  const float bias = arrays.bias_of(out_channel);
  float sum = 0;
  for (unsigned term = threadIdx.x % kLanesPerSum;
       term < unsigned(shape.in_channels * shape.taps()); term += kLanesPerSum) {
    const int channel = term / shape.taps();
    const unsigned tap = term % shape.taps();
    const int y = top + tap / shape.filter_width;
    const int x = left + tap % shape.filter_width;
    if (!shape.is_inside(y, x)) continue;
    sum +=
        arrays.input[((image * shape.in_channels + channel) * shape.height + y) * shape.width + x] *
        arrays.filter[shape.weight_index(out_channel, channel, tap)];
  }
  sum = reduce_lanes<kLanesPerSum>(sum, Add{});
  if (at < pixels && threadIdx.x % kLanesPerSum == 0) {
    arrays.output[(image * shape.out_channels + out_channel) * pixels + at] = sum + bias;
  }
}

// For any layer: a thread has one pixel in kThreadChannels output channels.
__global__ void __launch_bounds__(kThreads) sum_in_threads(LayerArrays arrays, LayerShape shape) {
  const int at = blockIdx.x * kThreads + threadIdx.x;
  const int pixels = shape.out_height * shape.out_width;
  if (at >= pixels) return;
  const int image = blockIdx.z;
  const int first_channel = blockIdx.y * kThreadChannels;
  const int top = at / shape.out_width - shape.padding_y;
  const int left = at % shape.out_width - shape.padding_x;
  float sums[kThreadChannels] = {};
  for (int channel = 0; channel < shape.in_channels; ++channel) {
    const float* plane =
        arrays.input + (image * shape.in_channels + channel) * shape.height * shape.width;
    for (int i = 0; i < shape.filter_height; ++i) {
      for (int j = 0; j < shape.filter_width; ++j) {
        const float value =
            shape.is_inside(top + i, left + j) ? plane[(top + i) * shape.width + left + j] : 0;
#pragma unroll
        for (int o = 0; o < kThreadChannels; ++o) {
          const int out_channel = min(first_channel + o, shape.out_channels - 1);
          sums[o] +=
              value *
              arrays.filter[shape.weight_index(out_channel, channel, i * shape.filter_width + j)];
        }
      }
    }
  }
#pragma unroll
  for (int o = 0; o < kThreadChannels; ++o) {
    const int out_channel = first_channel + o;
    if (out_channel >= shape.out_channels) break;
    arrays.output[(image * shape.out_channels + out_channel) * pixels + at] =
        sums[o] + arrays.bias_of(out_channel);
  }
}

// The workspace holds winograd_bytes.
inline void convolve(const LayerArrays& arrays, const LayerShape& shape, void* workspace,
                     cudaStream_t stream) {
  constexpr int kMostTinyOutputs = 8192;  // about a warp for each that the device holds at once
  const int pixels = shape.out_height * shape.out_width;
  if (shape.batch * shape.out_channels * pixels <= kMostTinyOutputs) {
    const dim3 grid(divide_up(pixels * kLanesPerSum, kThreads), shape.out_channels, shape.batch);
    sum_across_lanes<<<grid, kThreads, 0, stream>>>(arrays, shape);
  } else if (shape.filter_height == 3 && shape.filter_width == 3 &&
             shape.in_channels >= kStageChannels) {
    convolve_by_winograd(arrays, shape, workspace, stream);
  } else {
    const dim3 grid(divide_up(pixels, kThreads), divide_up(shape.out_channels, kThreadChannels),
                    shape.batch);
    sum_in_threads<<<grid, kThreads, 0, stream>>>(arrays, shape);
  }
}
