// Model-written. A copy in which each thread picks the source, so the other is never read.
#include "../../shared/map.cuh"

struct Chosen {
  const bool* condition;
  const real* if_true;
  const real* if_false;

  __device__ const real* array() const { return *condition ? if_true : if_false; }
  __device__ real operator[](uint32_t i) const { return array()[i]; }
};

template <int kCount>
__device__ Group<real, kCount> load_group(const Chosen& source, uint32_t first) {
  return load_group<kCount>(source.array(), first);
}

extern "C" void run(const bool* condition, const real* if_true, const real* if_false, real* y,
                    int64_t n, void*, cudaStream_t stream) {
  map_arrays(Unchanged{}, n, stream, y, Chosen{condition, if_true, if_false});
}
