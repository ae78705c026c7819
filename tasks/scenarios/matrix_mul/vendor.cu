// cuBLAS's GEMM.
#include "../../shared/cublas_matmul.cuh"
