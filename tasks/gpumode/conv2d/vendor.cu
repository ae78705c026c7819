// cuDNN in true f32.
#include "vendor.cuh"

static cudnnMathType_t allowed_math() { return CUDNN_FMA_MATH; }
