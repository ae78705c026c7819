#include <cmath>

#include "../../shared/reference_product.h"
#include "../../shared/temporary.h"

extern "C" void reference(const real* q, const real* k, const real* v, real* out, int64_t queries,
                          int64_t keys, int64_t width) {
  const auto temporary = make_temporary(queries * keys);
  real* scores = temporary.get();
  hone::for_each(queries * keys, [=] HONE_ANYWHERE(int64_t index) {
    const real* query = q + index / keys * width;
    const real* key = k + index % keys * width;
    real sum = 0;
    for (int64_t i = 0; i < width; ++i) sum += query[i] * key[i];
    scores[index] = sum / std::sqrt(static_cast<real>(width));
  });
  hone::for_each(queries, [=] HONE_ANYWHERE(int64_t query) {
    real* row = scores + query * keys;
    real largest = row[0];
    for (int64_t j = 1; j < keys; ++j) largest = std::fmax(largest, row[j]);
    real total = 0;
    for (int64_t j = 0; j < keys; ++j) {
      row[j] = std::exp(row[j] - largest);
      total += row[j];
    }
    for (int64_t j = 0; j < keys; ++j) row[j] /= total;
  });
  reference_product(scores, v, out, queries, width, keys);
}
