// Model-written. A matrix product on the tensor cores, with a row for each a and b, and a term for
// each x and y. Both operands are gathered from where they lie, so nothing is permuted.
#include "../../shared/warp_product.cuh"

// A tensor [outer][xs][inner][ys], whose lines are its outer and inner indices.
struct Interleaved {
  using Value = real;
  static constexpr int64_t batch_stride = 0;

  const real* values;
  unsigned xs, inner, ys;

  bool is_aligned() const { return ys % Pack<real>::kCount == 0; }
  __device__ int line_offset(unsigned line) const {
    return (line / inner * xs * inner + line % inner) * ys;
  }
  __device__ int term_offset(unsigned term) const { return term / ys * inner * ys + term % ys; }
};

extern "C" void run(const real* left, const real* right, real* out, int64_t a_size, int64_t b_size,
                    int64_t c_size, int64_t x_size, int64_t y_size, void*, cudaStream_t stream) {
  const unsigned xs = x_size, ys = y_size;
  warp_product::launch(Interleaved{left, xs, unsigned(b_size), ys},
                       Interleaved{right, xs, unsigned(c_size), ys}, out,
                       {int(a_size * b_size), int(c_size), int(xs * ys)}, stream);
}
