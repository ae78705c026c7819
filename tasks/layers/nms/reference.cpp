#include <hone/for_each.h>

#include "overlap.h"

constexpr int kMostBoxes = 1024;

extern "C" void reference(const real* corners, const real* scores, int32_t* selected,
                          int64_t images, int64_t boxes, int64_t k, float score_threshold,
                          float iou_threshold) {
  hone::for_each(images, [=] HONE_ANYWHERE(int64_t image) {
    const real* box = corners + image * boxes * 4;
    const real* score = scores + image * boxes;
    bool waiting[kMostBoxes];
    for (int i = 0; i < boxes; ++i) waiting[i] = score[i] >= score_threshold;
    for (int64_t place = image * k; place < (image + 1) * k; ++place) {
      int best = -1;
      for (int i = 0; i < boxes; ++i) {
        if (waiting[i] && (best < 0 || score[i] > score[best])) best = i;
      }
      selected[2 * place] = best < 0 ? -1 : image;
      selected[2 * place + 1] = best;
      if (best < 0) continue;
      waiting[best] = false;
      for (int i = 0; i < boxes; ++i) {
        waiting[i] = waiting[i] && !Overlap(box + 4 * best, box + 4 * i).exceeds(iou_threshold);
      }
    }
  });
}
