// An image or a signal correlated with one filter, described so that one kernel serves both.
//
// output[y][x] is the sum over i and j of input[(y + i) * in_pitch + x + j] * weight(i, j). A
// signal and its filter are folded into rows of kFold, so that x + j runs on into the next row.
// Elements from `in_count` on count as zero, and those from `out_count` on are not stored.
#pragma once

#include "launch.cuh"

// Also the most taps along either side, and the width of a kernel's tile of outputs.
constexpr int kFold = 32;

struct Correlation {
  int in_pitch, in_count;
  int taps_y, taps_x, taps;
  int out_pitch, out_count;

  static Correlation of_image(int height, int width, int taps_y, int taps_x) {
    const int out_width = width - taps_x + 1;
    return {width,
            height * width,
            taps_y,
            taps_x,
            taps_y * taps_x,
            out_width,
            (height - taps_y + 1) * out_width};
  }

  static Correlation of_signal(int n, int taps) {
    return {kFold, n, int(divide_up(taps, kFold)), min(taps, kFold), taps, kFold, n - taps + 1};
  }

  // Zero outside the filter.
  __device__ real weight(const real* filter, int i, int j) const {
    const int at = i * taps_x + j;
    return j >= 0 && j < taps_x && at < taps ? filter[at] : real(0.f);
  }

  // Of the output's column x.
  __device__ int rows_in_column(int x) const {
    return x < out_pitch ? (out_count - x + out_pitch - 1) / out_pitch : 0;
  }

  __host__ __device__ int tiles_across() const { return (out_pitch + kFold - 1) / kFold; }

  int tiles(int tile_rows) const {
    return tiles_across() * divide_up(divide_up(out_count, out_pitch), tile_rows);
  }
};
