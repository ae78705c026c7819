// As an einsum library does it: both operands are permuted so that x and y are neighbours, and
// cuBLAS multiplies them.
#include "../../shared/cublas_product.cuh"
#include "../../shared/launch.cuh"

constexpr int kThreads = 256;

// From [outer][xs][lines][ys] to [outer][lines][xs][ys].
template <typename T>
__global__ void move_x_inward(const T* from, T* to, unsigned count, unsigned xs, unsigned lines,
                              unsigned ys) {
  const unsigned index = blockIdx.x * kThreads + threadIdx.x;
  if (index >= count) return;
  const unsigned x = index / ys % xs, line = index / ys / xs;
  to[index] = from[((line / lines * xs + x) * lines + line % lines) * ys + index % ys];
}

static void permute(const real* from, real* to, int64_t outer, int64_t xs, int64_t lines,
                    int64_t ys, cudaStream_t stream) {
  const auto in_units_of = [&]<typename T>(T) {
    const int64_t run = ys * sizeof(real) / sizeof(T), count = outer * xs * lines * run;
    move_x_inward<<<divide_up(count, kThreads), kThreads, 0, stream>>>(
        reinterpret_cast<const T*>(from), reinterpret_cast<T*>(to), count, xs, lines, run);
  };
  ys * sizeof(real) % sizeof(uint4) == 0 ? in_units_of(uint4{}) : in_units_of(real{});
}

extern "C" size_t workspace_bytes(int64_t a_size, int64_t b_size, int64_t c_size, int64_t x_size,
                                  int64_t y_size) {
  return kBlasWorkspaceBytes + (a_size * b_size + c_size) * x_size * y_size * sizeof(real);
}

extern "C" void prepare(const real*, const real*, real*, int64_t, int64_t, int64_t, int64_t,
                        int64_t, void* workspace, cudaStream_t stream) {
  open_blas_with(workspace, stream);
}

extern "C" void release() { close_blas(); }

extern "C" void run(const real* left, const real* right, real* out, int64_t a_size, int64_t b_size,
                    int64_t c_size, int64_t x_size, int64_t y_size, void* workspace,
                    cudaStream_t stream) {
  real* rows = after_blas_workspace<real>(workspace);
  real* columns = rows + a_size * b_size * x_size * y_size;
  permute(left, rows, a_size, x_size, b_size, y_size, stream);
  permute(right, columns, 1, x_size, c_size, y_size, stream);
  blas_product(rows, columns, out, a_size * b_size, c_size, x_size * y_size, CUBLAS_OP_T);
}
