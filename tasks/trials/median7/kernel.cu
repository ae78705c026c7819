// One thread a pixel, which sorts its window by insertion: image[height][width] -> filtered.
__global__ void median(const real* image, real* filtered, int height, int width) {
  const int column = blockIdx.x * 128 + threadIdx.x;
  if (column >= width) return;
  real window[49];
  for (int k = 0; k < 49; ++k) {
    const int y = min(max(static_cast<int>(blockIdx.y) + k / 7 - 3, 0), height - 1);
    const int x = min(max(column + k % 7 - 3, 0), width - 1);
    const real value = image[y * width + x];
    int place = k;
    for (; place > 0 && window[place - 1] > value; --place) window[place] = window[place - 1];
    window[place] = value;
  }
  filtered[blockIdx.y * width + column] = window[24];
}

extern "C" void run(const real* image, real* filtered, int64_t height, int64_t width, void*,
                    cudaStream_t stream) {
  median<<<dim3((width + 127) / 128, height), 128, 0, stream>>>(image, filtered, height, width);
}
