// An array seen as a larger one: element i is values[i / repeats % extent]. So a row is broadcast
// with repeats = 1, a column with repeats = cols, and a scalar with extent = 1.
#pragma once

#include "divisor.cuh"
#include "value_groups.cuh"

class Broadcast {
 public:
  // `count`, the size of the larger array, is below 2^31.
  Broadcast(const real* values, int64_t extent, int64_t repeats, int64_t count)
      : values_(values),
        extent_(extent),
        repeats_(repeats),
        in_groups_(repeats == 1 && (extent % kWidestGroup == 0 || extent == count)) {}

  __device__ real operator[](uint32_t i) const {
    return __ldg(values_ + extent_.remainder(repeats_.quotient(i)));
  }

  template <int kCount>
  __device__ __forceinline__ Group<real, kCount> group_at(uint32_t first) const {
    if (in_groups_) return load_group<kCount>(values_, extent_.remainder(first));
    Group<real, kCount> group;
#pragma unroll
    for (int k = 0; k < kCount; ++k) group.values[k] = (*this)[first + k];
    return group;
  }

 private:
  static constexpr int kWidestGroup = 16 / sizeof(real);

  const real* values_;
  Divisor extent_;
  Divisor repeats_;
  bool in_groups_;  // every aligned group of the larger array is one of `values_`
};

template <int kCount>
__device__ __forceinline__ Group<real, kCount> load_group(const Broadcast& source, uint32_t first) {
  return source.group_at<kCount>(first);
}

// A matrix seen as rows x cols, which has an extent of 1 along each axis that it lacks.
inline Broadcast broadcast_matrix(const real* values, bool has_rows, bool has_cols, int64_t rows,
                                  int64_t cols) {
  return {values, (has_rows ? rows : 1) * (has_cols ? cols : 1), has_cols ? 1 : cols, rows * cols};
}
