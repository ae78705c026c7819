// The sizes of a convolution layer in NCHW order with a stride of 1.
#pragma once

// A transposed layer pads its input with one less than the filter's size, and mirrors its filter.
enum class LayerKind { kPlain, kTransposed };

// Every array has fewer than 2^31 elements.
struct LayerShape {
  LayerKind kind;
  int batch, in_channels, height, width;
  int out_channels, filter_height, filter_width;
  int padding_y, padding_x;
  int out_height, out_width;

  LayerShape(LayerKind kind, int batch, int in_channels, int height, int width, int out_channels,
             int filter_height, int filter_width)
      : kind(kind),
        batch(batch),
        in_channels(in_channels),
        height(height),
        width(width),
        out_channels(out_channels),
        filter_height(filter_height),
        filter_width(filter_width),
        padding_y(kind == LayerKind::kTransposed ? filter_height - 1 : 0),
        padding_x(kind == LayerKind::kTransposed ? filter_width - 1 : 0),
        out_height(height + 2 * padding_y - filter_height + 1),
        out_width(width + 2 * padding_x - filter_width + 1) {}

  __host__ __device__ int taps() const { return filter_height * filter_width; }

  __device__ bool is_inside(int y, int x) const {
    return y >= 0 && y < height && x >= 0 && x < width;
  }

  // Of the weight that meets point `tap` of a window, counted in reading order.
  __device__ int weight_index(int out_channel, int channel, int tap) const {
    return (out_channel * in_channels + channel) * taps() +
           (kind == LayerKind::kTransposed ? taps() - 1 - tap : tap);
  }
};

struct LayerArrays {
  const float* input;
  const float* filter;
  const float* bias;  // or null
  float* output;

  __device__ float bias_of(int out_channel) const { return bias ? __ldg(bias + out_channel) : 0; }
};
