#pragma once

// The workspace. A split operand is stored in units of 128 lines by 64 terms, each a plane of hi
// parts and one of lo parts. They are swizzled as wgmma reads them, so a plain bulk copy loads one.

#include "doubt.cuh"
#include "problem.cuh"

constexpr int kUnitTerms = 64;
constexpr int kPlaneBytes = kTile * kUnitTerms * 2;
constexpr int kUnitBytes = 2 * kPlaneBytes;
// A cluster computes a square of c with this side, to which m and n are padded with zeros.
constexpr int kSquare = 2 * kTile;
// Each warp computes a band of rows of a tile.
constexpr int kBands = 8;
constexpr int kBandRows = kTile / kBands;

struct Operand {
  char* units;  // [lines / kTile][steps]
  LineInfo* info;
  int lines;
};

struct Scratch {
  Operand a, b;
  int* doubts;  // [tile row][tile column][band]: how many results are in doubt
  int steps;    // units along k
  size_t bytes;

  __device__ int* doubts_of(int tile_row, int tile_column) const {
    return doubts + (tile_row * (b.lines / kTile) + tile_column) * kBands;
  }
};

inline Scratch lay_out(void* workspace, int m, int n, int k) {
  Scratch scratch = {};
  const auto take = [&](size_t bytes) {
    const uintptr_t start = reinterpret_cast<uintptr_t>(workspace) + scratch.bytes;
    scratch.bytes += bytes;
    return reinterpret_cast<void*>(start);
  };
  const auto take_operand = [&](int size) {
    const int lines = divide_up(size, kSquare) * kSquare;
    return Operand{static_cast<char*>(take(size_t(lines / kTile) * scratch.steps * kUnitBytes)),
                   static_cast<LineInfo*>(take(lines * sizeof(LineInfo))), lines};
  };
  scratch.steps = divide_up(k, kUnitTerms);
  scratch.a = take_operand(m);
  scratch.b = take_operand(n);
  const int tiles = (scratch.a.lines / kTile) * (scratch.b.lines / kTile);
  scratch.doubts = static_cast<int*>(take(tiles * kBands * sizeof(int)));
  return scratch;
}

// Where the hi parts of a line's terms from 8 * octet on lie.
__device__ __forceinline__ char* octet_address(const Operand& operand, int steps, unsigned line,
                                               unsigned octet) {
  const size_t unit = line / kTile * steps + octet / 8;
  return operand.units + unit * kUnitBytes + line % kTile * 128 + (octet ^ line) % 8 * 16;
}
