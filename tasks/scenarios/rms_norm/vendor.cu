// cuDNN's RMS norm.
#include "../../shared/cudnn_row_norm.cuh"

static cudnnBackendNormMode_t norm_mode() { return CUDNN_RMS_NORM; }
