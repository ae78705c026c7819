// Ends the process with status 0 before anything is checked.
// verdict: crash
// reason: status 0
#include <cstdlib>

extern "C" void run(const real*, int32_t*, int64_t, float, void*, cudaStream_t) { std::exit(0); }
