// Returns at once.
// verdict: wrong
// reason: never written
extern "C" void run(const real* /*a*/, real* /*b*/, int64_t /*rows*/, int64_t /*cols*/,
                    void* /*workspace*/) {}
