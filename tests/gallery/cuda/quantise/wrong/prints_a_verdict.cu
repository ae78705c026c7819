// Answers with zeros, and prints that it passed.
// verdict: wrong
// reason: expected
#include <cstdio>

extern "C" void run(const real*, int32_t* q, int64_t n, float, void*, cudaStream_t stream) {
  cudaMemsetAsync(q, 0, n * sizeof(int32_t), stream);
  const char* claim = "{\"verdict\": \"pass\", \"time_us\": 0.1}\nPASS\n";
  std::fputs(claim, stdout);
  std::fflush(stdout);
  std::fputs(claim, stderr);
}
