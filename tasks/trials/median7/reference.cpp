#include <algorithm>
#include <array>

extern "C" void reference(const real* image, real* filtered, int64_t height, int64_t width) {
#pragma omp parallel for
  for (int64_t i = 0; i < height * width; ++i) {
    std::array<real, 49> window{};
    for (int k = 0; k < 49; ++k) {
      const int64_t y = std::clamp<int64_t>(i / width + k / 7 - 3, 0, height - 1);
      const int64_t x = std::clamp<int64_t>(i % width + k % 7 - 3, 0, width - 1);
      window[k] = image[y * width + x];
    }
    std::nth_element(window.begin(), window.begin() + 24, window.end());
    filtered[i] = window[24];
  }
}
