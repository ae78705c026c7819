// The arithmetic of a task's expressions, in checked 64-bit integers.
#ifndef HONE_EXPORT_ARITHMETIC_H
#define HONE_EXPORT_ARITHMETIC_H

#include <cstdint>
#include <stdexcept>

namespace hone_export {

inline void check_size(bool valid) {
  if (!valid) throw std::domain_error("a size overflows 64 bits or divides by zero");
}

inline int64_t add(int64_t left, int64_t right) {
  check_size(!__builtin_add_overflow(left, right, &left));
  return left;
}

inline int64_t subtract(int64_t left, int64_t right) {
  check_size(!__builtin_sub_overflow(left, right, &left));
  return left;
}

inline int64_t multiply(int64_t left, int64_t right) {
  check_size(!__builtin_mul_overflow(left, right, &left));
  return left;
}

inline int64_t divide(int64_t left, int64_t right) {
  check_size(right != 0 && (right != -1 || left != INT64_MIN));
  return left / right;
}

inline int64_t modulo(int64_t left, int64_t right) { return left - divide(left, right) * right; }

inline int64_t cdiv(int64_t left, int64_t right) {
  return divide(left, right) + (modulo(left, right) != 0 && (left < 0) == (right < 0) ? 1 : 0);
}

inline int64_t least(int64_t left, int64_t right) { return left < right ? left : right; }
inline int64_t most(int64_t left, int64_t right) { return left < right ? right : left; }
inline bool is_pow2(int64_t value) { return value > 0 && (value & (value - 1)) == 0; }

}  // namespace hone_export

#endif
