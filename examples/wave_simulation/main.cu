// An acoustic wave in layered rock, from one shot near the surface.

#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <utility>

#include "survey.h"

static void check(cudaError_t error) {
  if (error == cudaSuccess) return;
  std::fprintf(stderr, "CUDA: %s\n", cudaGetErrorString(error));
  std::exit(1);
}

static float* on_device(const std::vector<float>& values) {
  float* copy = nullptr;
  check(cudaMalloc(&copy, values.size() * sizeof(float)));
  check(cudaMemcpy(copy, values.data(), values.size() * sizeof(float), cudaMemcpyHostToDevice));
  return copy;
}

__global__ void shoot(float* cell, float amplitude) { *cell += amplitude; }

int main(int argc, char** argv) {
  if (argc != 2) {
    std::fprintf(stderr, "usage: wave SURVEY\n");
    return 1;
  }
  const auto [grid, steps] = read_survey(argv[1]);
  std::printf("%d x %d cells, %d steps\n", grid.rows, grid.columns, steps);
  std::vector<float> field(static_cast<size_t>(grid.rows) * grid.columns);
  const float* courant = on_device(layered_courant(grid));
  float* current = on_device(field);
  float* older = on_device(field);

  const auto start = std::chrono::steady_clock::now();
  const int shot = grid.rows / 16 * grid.columns + grid.columns / 2;
  for (int step = 0; step < steps; ++step) {
    if (step < 120) shoot<<<1, 1>>>(current + shot, source_amplitude(step));
    propagate(grid, courant, current, older);
    std::swap(current, older);
  }
  check(cudaGetLastError());
  check(cudaMemcpy(field.data(), current, field.size() * sizeof(float), cudaMemcpyDeviceToHost));
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;

  report(grid, field);
  std::printf("elapsed %.3f s\n", elapsed.count());
}
