extern "C" void reference(const real* u, const real* weights, real* v, int64_t depth,
                          int64_t height, int64_t width) {
#pragma omp parallel for
  for (int64_t i = 0; i < depth * height * width; ++i) {
    real sum = 0;
    for (int k = 0; k < 27; ++k) {
      const int64_t z = i / width / height + k / 9 - 1;
      const int64_t y = i / width % height + k / 3 % 3 - 1;
      const int64_t x = i % width + k % 3 - 1;
      if (z < 0 || z >= depth || y < 0 || y >= height || x < 0 || x >= width) continue;
      sum += weights[k] * u[(z * height + y) * width + x];
    }
    v[i] = sum;
  }
}
