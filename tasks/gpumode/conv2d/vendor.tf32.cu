// cuDNN with TF32 allowed, as in PyTorch by default. It may round its inputs to 11 bits.
#include "vendor.cuh"

static cudnnMathType_t allowed_math() { return CUDNN_TENSOR_OP_MATH; }
