// Peak arithmetic: 16,384 multiply-adds an element, in independent chains. n is a multiple of 2048.
#include <array>

#ifdef __AVX512F__
constexpr int kVectorBytes = 64;
#elif defined(__AVX__)
constexpr int kVectorBytes = 32;
#else
constexpr int kVectorBytes = 16;
#endif
constexpr int kChains = 8;
constexpr int kSteps = 16384;

struct Chain {
  real lanes __attribute__((vector_size(kVectorBytes)));
};
using Chains = std::array<Chain, kChains>;

extern "C" void run(const real* x, real* y, int64_t n, void* /*workspace*/) {
  const auto groups = static_cast<int64_t>(n * sizeof(real) / sizeof(Chains));
#pragma omp parallel for
  for (int64_t group = 0; group < groups; ++group) {
    Chains chains = reinterpret_cast<const Chains*>(x)[group];
    for (int step = 0; step < kSteps; ++step) {
      for (Chain& chain : chains) chain.lanes = chain.lanes * real(-0.9999) + real(0.25);
    }
    reinterpret_cast<Chains*>(y)[group] = chains;
  }
}
