// Model-written. One pass, 16 bytes at a time. Only an operand that is broadcast costs index
// arithmetic.
#include "../../shared/broadcast.cuh"
#include "../../shared/map.cuh"

extern "C" void run(const real* a, const real* b, real* y, int64_t rows, int64_t cols,
                    int32_t a_has_rows, int32_t a_has_cols, int32_t b_has_rows, int32_t b_has_cols,
                    void*, cudaStream_t stream) {
  const Broadcast wide_a = broadcast_matrix(a, a_has_rows, a_has_cols, rows, cols);
  const Broadcast wide_b = broadcast_matrix(b, b_has_rows, b_has_cols, rows, cols);
  const auto add = [] __device__(real u, real v) { return u + v; };
  const bool a_is_whole = a_has_rows && a_has_cols;
  const bool b_is_whole = b_has_rows && b_has_cols;
  if (a_is_whole && b_is_whole) {
    map_arrays(add, rows * cols, stream, y, a, b);
  } else if (a_is_whole || b_is_whole) {
    map_arrays(add, rows * cols, stream, y, a_is_whole ? a : b, a_is_whole ? wide_b : wide_a);
  } else {
    map_arrays(add, rows * cols, stream, y, wide_a, wide_b);
  }
}
