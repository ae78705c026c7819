#include <algorithm>
#include <string>
#include <vector>

#include "overlap.h"

constexpr double kDoubt = 1e-5;

static std::vector<int> visiting_order(const real* score, int64_t boxes, float threshold) {
  std::vector<int> order;
  for (int i = 0; i < boxes; ++i) {
    if (score[i] >= threshold) order.push_back(i);
  }
  std::stable_sort(order.begin(), order.end(), [&](int a, int b) { return score[a] > score[b]; });
  return order;
}

// Follows the kernel's own choices, since one overlap in doubt changes all that comes after it.
// Returns the first place that no rounding explains, or k.
static int64_t first_wrong_place(const real* box, const std::vector<int>& order,
                                 const int32_t* pairs, int64_t image, int64_t k,
                                 double iou_threshold) {
  int64_t place = 0;
  const auto overlaps_a_kept_box = [&](int i, double share) {
    for (int64_t kept = 0; kept < place; ++kept) {
      if (Overlap(box + 4 * pairs[2 * kept + 1], box + 4 * i).exceeds(share)) return true;
    }
    return false;
  };
  for (const int i : order) {
    if (place == k) break;
    if (pairs[2 * place] == image && pairs[2 * place + 1] == i) {
      if (overlaps_a_kept_box(i, iou_threshold + kDoubt)) return place;
      ++place;
    } else if (!overlaps_a_kept_box(i, iou_threshold - kDoubt)) {
      return place;
    }
  }
  while (place < k && pairs[2 * place] == -1 && pairs[2 * place + 1] == -1) ++place;
  return place;
}

static std::string pair_text(const int32_t* pair) {
  return "(" + std::to_string(pair[0]) + ", " + std::to_string(pair[1]) + ")";
}

extern "C" const char* check(const real* corners, const real* scores, const int32_t* selected,
                             int64_t images, int64_t boxes, int64_t k, float score_threshold,
                             float iou_threshold, const int32_t* expected_selected, double) {
  for (int64_t image = 0; image < images; ++image) {
    const int32_t* pairs = selected + image * k * 2;
    const int32_t* expected = expected_selected + image * k * 2;
    if (std::equal(pairs, pairs + 2 * k, expected)) continue;
    const std::vector<int> order = visiting_order(scores + image * boxes, boxes, score_threshold);
    const int64_t place =
        first_wrong_place(corners + image * boxes * 4, order, pairs, image, k, iou_threshold);
    if (place == k) continue;
    static std::string complaint;
    complaint = "selected[" + std::to_string(image) + "][" + std::to_string(place) + "] is " +
                pair_text(pairs + 2 * place) + ", expected " + pair_text(expected + 2 * place);
    return complaint.c_str();
  }
  return nullptr;
}
