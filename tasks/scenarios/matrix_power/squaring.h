// A power by repeated squaring, from the exponent's highest bit down.
#pragma once

// `power` is at least 2, and `spare` has room for two matrices of `elements` each.
// `multiply(left, right, product)` writes a T*, and the last time an Out*.
template <typename T, typename Out, typename Multiply>
void raise_by_squaring(const T* base, int64_t power, Out* result, T* spare, int64_t elements,
                       Multiply multiply) {
  const T* current = base;
  const auto multiply_by = [&](const T* factor, bool is_last) {
    if (is_last) return multiply(current, factor, result);
    T* next = current == spare ? spare + elements : spare;
    multiply(current, factor, next);
    current = next;
  };
  int64_t bit = 1;
  while (4 * bit <= power) bit *= 2;
  for (; bit > 0; bit /= 2) {
    const bool is_set = (power & bit) != 0;
    multiply_by(current, bit == 1 && !is_set);
    if (is_set) multiply_by(base, bit == 1);
  }
}
