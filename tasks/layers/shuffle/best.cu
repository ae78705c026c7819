// Model-written. Each image is a matrix to transpose. Those too thin to fill a tile are read
// directly, since a warp's loads then fall in few lines.
#include "../../shared/tabulate.cuh"
#include "../../shared/transposition.cuh"

constexpr int kThreads = 256;  // tune: 128, 256, 512
constexpr int kPacks = 1;      // tune: 1, 2, 4

struct ChannelsLast {
  const real* x;
  int channels;
  Divisor pixels;

  __device__ real value_at(int row, int channel) const {
    const int plane = pixels.quotient(row) * channels + channel;
    return __ldg(x + (plane * pixels.value() + pixels.remainder(row)));
  }
};

extern "C" void run(const real* x, real* y, int64_t batch, int64_t channels, int64_t height,
                    int64_t width, void*, cudaStream_t stream) {
  const int64_t pixels = height * width;
  if (channels >= 32 && pixels >= 32) {
    transpose_matrices(x, y, batch, channels, pixels, stream);
  } else {
    const ChannelsLast moved{x, int(channels), Divisor(pixels)};
    tabulate<kThreads, kPacks>(moved, y, batch * pixels, channels, stream);
  }
}
