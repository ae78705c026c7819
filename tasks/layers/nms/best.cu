// Model-written. A warp, or a few, hold an image's boxes in registers. Each round finds the best
// box left with two warp reductions and strikes out what it overlaps, so nothing is sorted.
#include "../../shared/launch.cuh"
#include "../../shared/ordered_bits.cuh"

constexpr int kLeastBlockWarps = 4;  // tune: 2, 4, 8
constexpr int kCrowdedWarps = 8;     // tune: 4, 8, 16
constexpr int kMostBoxes = 1024;
constexpr int kMostKept = 128;

struct Problem {
  const float4* corners;
  const float* scores;
  int2* selected;
  int images, boxes, k;
  float score_threshold, iou_threshold;
};

// A key of 0 stands for a box that is no longer in the running.
struct alignas(8) Leader {
  uint32_t key, index;
};

__device__ __forceinline__ Leader lead_warp(Leader own) {
  const uint32_t key = __reduce_max_sync(~0u, own.key);
  return {key, __reduce_min_sync(~0u, own.key == key ? own.index : ~0u)};
}

__device__ __forceinline__ float area_of(float4 box) { return (box.z - box.x) * (box.w - box.y); }

// Coordinates lie from 0 to 1, so saturation only clamps at 0.
__device__ __forceinline__ float intersection(float4 a, float4 b) {
  return __saturatef(fminf(a.z, b.z) - fmaxf(a.x, b.x)) *
         __saturatef(fminf(a.w, b.w) - fmaxf(a.y, b.y));
}

template <int kWarps>
constexpr int kBlockImages = kWarps == 1 ? kLeastBlockWarps : 1;

// kWarps share an image, and each thread has kEach of its boxes.
template <int kWarps, int kEach>
__global__ void __launch_bounds__(32 * kWarps * kBlockImages<kWarps>) suppress(Problem problem) {
  constexpr int kTeam = 32 * kWarps;
  __shared__ float4 all_boxes[kBlockImages<kWarps>][kTeam * kEach];
  __shared__ int all_kept[kBlockImages<kWarps>][kMostKept];
  __shared__ Leader of_warp[2][kWarps];
  const auto sync_team = [] { kWarps == 1 ? __syncwarp() : __syncthreads(); };
  const int team = kWarps == 1 ? threadIdx.x / kTeam : 0;
  const int member = threadIdx.x % kTeam;
  const int image = blockIdx.x * kBlockImages<kWarps> + team;
  if (image >= problem.images) return;

  float4 boxes[kEach];
  float allowances[kEach];
  uint32_t keys[kEach];
#pragma unroll
  for (int e = 0; e < kEach; ++e) {
    const int index = e * kTeam + member;
    const int at = image * problem.boxes + min(index, problem.boxes - 1);
    const float4 raw = __ldg(problem.corners + at);
    const float score = __ldg(problem.scores + at) + 0.0f;
    boxes[e] = {fminf(raw.x, raw.z), fminf(raw.y, raw.w), fmaxf(raw.x, raw.z), fmaxf(raw.y, raw.w)};
    allowances[e] = problem.iou_threshold * area_of(boxes[e]);
    keys[e] =
        (index < problem.boxes) & (score >= problem.score_threshold) ? ordered_bits(score) : 0;
  }
#pragma unroll
  for (int e = 0; e < kEach; ++e) all_boxes[team][e * kTeam + member] = boxes[e];
  sync_team();

  // both > t (a + b - both) is the same as (1 + t) both - t a > t b.
  const float weight = 1 + problem.iou_threshold;
  int kept = 0;
  for (; kept < problem.k; ++kept) {
    Leader leader = {keys[0], static_cast<uint32_t>(member)};
#pragma unroll
    for (int e = 1; e < kEach; ++e) {
      if (keys[e] > leader.key) leader = {keys[e], static_cast<uint32_t>(e * kTeam + member)};
    }
    leader = lead_warp(leader);
    if constexpr (kWarps > 1) {
      if (member % 32 == 0) of_warp[kept % 2][member / 32] = leader;
      __syncthreads();
      leader = lead_warp(of_warp[kept % 2][member % kWarps]);
    }
    if (leader.key == 0) break;
    const int index = leader.index;
    if (member == 0) all_kept[team][kept] = index;
    const float4 winner = all_boxes[team][index];
    const float allowance = problem.iou_threshold * area_of(winner);
#pragma unroll
    for (int e = 0; e < kEach; ++e) {
      const bool overlaps = weight * intersection(winner, boxes[e]) - allowance > allowances[e];
      if (overlaps | (index == e * kTeam + member)) keys[e] = 0;
    }
  }
  sync_team();
  for (int place = member; place < problem.k; place += kTeam) {
    problem.selected[image * problem.k + place] =
        place < kept ? int2{image, all_kept[team][place]} : int2{-1, -1};
  }
}

template <int kWarps, int kEach>
void launch(const Problem& problem, cudaStream_t stream) {
  constexpr int kImages = kBlockImages<kWarps>;
  suppress<kWarps, kEach>
      <<<divide_up(problem.images, kImages), 32 * kWarps * kImages, 0, stream>>>(problem);
}

extern "C" void run(const real* corners, const real* scores, int32_t* selected, int64_t images,
                    int64_t boxes, int64_t k, float score_threshold, float iou_threshold, void*,
                    cudaStream_t stream) {
  const Problem problem = {reinterpret_cast<const float4*>(corners),
                           scores,
                           reinterpret_cast<int2*>(selected),
                           int(images),
                           int(boxes),
                           int(k),
                           score_threshold,
                           iou_threshold};
  if (boxes <= 32) return launch<1, 1>(problem, stream);
  if (boxes <= 64) return launch<1, 2>(problem, stream);
  if (boxes <= 128) return launch<1, 4>(problem, stream);
  if (boxes <= 256) return launch<2, 4>(problem, stream);
  launch<kCrowdedWarps, kMostBoxes / 32 / kCrowdedWarps>(problem, stream);
}
