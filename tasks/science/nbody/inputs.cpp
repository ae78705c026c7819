#include <random>

// The positions stay as hone drew them. The masses become positive and unequal.
extern "C" void inputs(real* bodies, int64_t n, real /*softening*/, uint64_t seed,
                       const char* /*kind*/) {
  std::mt19937_64 random(seed);
  for (int64_t i = 0; i < n; ++i)
    bodies[4 * i + 3] = 0.1 + std::generate_canonical<real, 53>(random);
}
