// cuBLAS DotEx, which sums in f32 and leaves the result on the device.
#include "../../shared/cublas.cuh"

extern "C" void prepare(const real*, const real*, real*, int64_t, void*, cudaStream_t stream) {
  open_blas(stream, CUBLAS_POINTER_MODE_DEVICE);
}

extern "C" void release() { close_blas(); }

extern "C" void run(const real* a, const real* b, real* dot, int64_t n, void*, cudaStream_t) {
  cublasDotEx(blas, n, a, kBlasType, 1, b, kBlasType, 1, dot, kBlasType, CUDA_R_32F);
}
