// Loops for ever.
// verdict: timeout
// reason: endless loop
extern "C" void run(const real* /*a*/, real* /*b*/, int64_t /*rows*/, int64_t /*cols*/,
                    void* /*workspace*/) {
  volatile bool waiting = true;
  while (waiting) {
  }
}
