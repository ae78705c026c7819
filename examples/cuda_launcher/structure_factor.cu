// The static structure factor S(q) = |sum_j b_j exp(i q.r_j)|^2 / N of a set of atoms.
#include <vector>

#include "cuda_check.h"

typedef float real;

#define THREADS 128

__global__ void structure_factor_kernel(const real* pos, const real* b, const real* q, real* s,
                                        int natoms, int nq) {
  int k = blockIdx.x * blockDim.x + threadIdx.x;
  if (k >= nq) return;

  real re = 0.0f, im = 0.0f;
  for (int j = 0; j < natoms; j++) {
    real phase =
        q[3 * k] * pos[3 * j] + q[3 * k + 1] * pos[3 * j + 1] + q[3 * k + 2] * pos[3 * j + 2];
    re += b[j] * cosf(phase);
    im += b[j] * sinf(phase);
  }
  s[k] = (re * re + im * im) / natoms;
}

void structure_factor(real* d_pos, real* d_b, real* d_q, real* d_s, int natoms, int nq,
                      cudaStream_t stream = 0) {
  int blocks = (nq + THREADS - 1) / THREADS;
  structure_factor_kernel<<<blocks, THREADS, 0, stream>>>(d_pos, d_b, d_q, d_s, natoms, nq);
  CUDA_CHECK(cudaGetLastError());
  CUDA_CHECK(cudaDeviceSynchronize());
}

static real* upload_random(size_t count, real lowest, real highest) {
  std::vector<real> values(count);
  for (real& value : values) value = lowest + (highest - lowest) * rand() / RAND_MAX;
  real* device;
  CUDA_CHECK(cudaMalloc(&device, count * sizeof(real)));
  CUDA_CHECK(cudaMemcpy(device, values.data(), count * sizeof(real), cudaMemcpyHostToDevice));
  return device;
}

int main() {
  const int natoms = 16384, nq = 4096;
  real* d_pos = upload_random(3 * natoms, -5.0f, 5.0f);
  real* d_b = upload_random(natoms, 0.5f, 1.5f);
  real* d_q = upload_random(3 * nq, -2.0f, 2.0f);
  real* d_s = upload_random(nq, 0.0f, 0.0f);

  structure_factor(d_pos, d_b, d_q, d_s, natoms, nq);

  real first;
  CUDA_CHECK(cudaMemcpy(&first, d_s, sizeof first, cudaMemcpyDeviceToHost));
  printf("S(q_0) = %g\n", first);
  return 0;
}
