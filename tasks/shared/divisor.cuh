// Division by a number that the host knows, in three instructions.
#pragma once

#include <cuda_runtime.h>

// The divisor is from 1 to 2^31 - 1, and dividends are from 0 to 2^31 - 1.
class Divisor {
 public:
  explicit Divisor(int64_t value) : value_(value) {
    while ((int64_t{1} << shift_) < value) ++shift_;
    // 2^(32 + shift) / value, rounded up, has 33 bits. The top one is the addition in `quotient`.
    multiplier_ = static_cast<uint32_t>((uint64_t{1} << (32 + shift_)) / value + 1);
  }

  __device__ int value() const { return value_; }
  __device__ int quotient(uint32_t of) const { return (__umulhi(of, multiplier_) + of) >> shift_; }
  __device__ int remainder(int of) const { return of - quotient(of) * value_; }

 private:
  int value_;
  int shift_ = 0;
  uint32_t multiplier_;
};
