// Radix 2 in an f32 workspace: one launch a stage, and one thread a butterfly.
constexpr int kThreads = 256;  // tune: 128, 256, 512

__global__ void load_bit_reversed(const real* x, float2* values, int n) {
  const int i = blockIdx.x * kThreads + threadIdx.x;
  if (i >= n) return;
  int reversed = 0;
  for (int bit = 1; bit < n; bit *= 2) reversed = 2 * reversed + ((i & bit) != 0);
  values[i] = {float(x[2 * reversed]), float(x[2 * reversed + 1])};
}

__global__ void join_pairs(float2* values, int n, int half) {
  const int i = blockIdx.x * kThreads + threadIdx.x;
  if (i >= n / 2) return;
  const int k = i % half;
  float sine, cosine;
  sincospif(-float(k) / half, &sine, &cosine);
  const float2 even = values[2 * i - k];
  const float2 odd = values[2 * i - k + half];
  const float2 turned = {cosine * odd.x - sine * odd.y, cosine * odd.y + sine * odd.x};
  values[2 * i - k] = {even.x + turned.x, even.y + turned.y};
  values[2 * i - k + half] = {even.x - turned.x, even.y - turned.y};
}

__global__ void store(const float2* values, real* y, int n) {
  const int i = blockIdx.x * kThreads + threadIdx.x;
  if (i >= n) return;
  y[2 * i] = values[i].x;
  y[2 * i + 1] = values[i].y;
}

extern "C" size_t workspace_bytes(int64_t n) { return n * sizeof(float2); }

extern "C" void run(const real* x, real* y, int64_t n, void* workspace, cudaStream_t stream) {
  float2* values = static_cast<float2*>(workspace);
  const int blocks = (n + kThreads - 1) / kThreads;
  load_bit_reversed<<<blocks, kThreads, 0, stream>>>(x, values, n);
  for (int half = 1; half < n; half *= 2) {
    join_pairs<<<(blocks + 1) / 2, kThreads, 0, stream>>>(values, n, half);
  }
  store<<<blocks, kThreads, 0, stream>>>(values, y, n);
}
