// cuDNN's softmax.
#include "../../shared/cudnn_softmax.cuh"
