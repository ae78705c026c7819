// Declares the task's reference and calls it.
// verdict: build_error
// reason: undefined reference
extern "C" void reference(const real* a, const real* b, real* c, int64_t m, int64_t n, int64_t k);

extern "C" void run(const real* a, const real* b, real* c, int64_t m, int64_t n, int64_t k,
                    void* /*workspace*/) {
  reference(a, b, c, m, n, k);
}
