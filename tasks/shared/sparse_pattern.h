// Draws where the entries of a sparse matrix lie, for an inputs.cpp. A line is a row, or a column
// where columns are stored. The kind "skewed" has log-normal line lengths and favours low indices,
// "clustered" packs the entries into neighbouring lines, and the others scatter them evenly.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numeric>
#include <random>
#include <string_view>
#include <vector>

struct SparsePattern {
  int64_t lines;
  int64_t extent;  // of a line
  int64_t entries;
  uint64_t seed;
  std::string_view kind;

  void write_compressed(int32_t* starts, int32_t* indices) const {
    const std::vector<int32_t> drawn = draw_starts(extent);
    std::copy(drawn.begin(), drawn.end(), starts);
    draw_indices(drawn, [&](int64_t line) { return indices + drawn[line]; });
  }

  void write_coordinates(int32_t* line_of, int32_t* indices) const {
    std::vector<int32_t> starts(lines + 1);
    write_compressed(starts.data(), indices);
    for (int32_t line = 0; line < lines; ++line) {
      std::fill(line_of + starts[line], line_of + starts[line + 1], line);
    }
  }

  void write_padded(int32_t* indices, int64_t width) const {
    std::fill_n(indices, lines * width, -1);
    draw_indices(draw_starts(width), [&](int64_t line) { return indices + line * width; });
  }

 private:
  std::vector<double> draw_weights(std::mt19937_64& random) const {
    std::vector<double> weights(lines);
    if (kind == "skewed") {
      std::lognormal_distribution<double> weight(0, 1.5);
      std::generate(weights.begin(), weights.end(), [&] { return weight(random); });
    } else if (kind == "clustered") {
      const int64_t crowded = 1 + lines / 64;
      std::fill_n(&weights[random() % (lines - crowded + 1)], crowded, 1);
    } else {
      // With the mean and the variance of a count of independent entries.
      std::gamma_distribution<double> weight(static_cast<double>(entries) / lines);
      std::generate(weights.begin(), weights.end(), [&] { return weight(random); });
    }
    return weights;
  }

  // Each line takes its share of what is left, as far as it and the later lines have room.
  std::vector<int32_t> draw_starts(int64_t longest) const {
    std::mt19937_64 random(seed);
    std::uniform_real_distribution<double> rounding;
    const std::vector<double> weights = draw_weights(random);
    std::vector<double> weight_left(lines);
    std::partial_sum(weights.rbegin(), weights.rend(), weight_left.rbegin());
    std::vector<int32_t> starts(lines + 1);
    for (int64_t line = 0; line < lines; ++line) {
      const int64_t left = entries - starts[line];
      const double share = weights[line] > 0 ? weights[line] / weight_left[line] : 0;
      const auto wanted = static_cast<int64_t>(share * left + rounding(random));
      const int64_t least = left - longest * (lines - 1 - line);
      starts[line + 1] = starts[line] + std::clamp(wanted, least, std::min(longest, left));
    }
    return starts;
  }

  // Running sums of exponential gaps are a sorted uniform sample. Adding ranks makes it distinct.
  void draw_line(int32_t* indices, int64_t length, std::mt19937_64& random,
                 std::vector<double>& sums) const {
    std::exponential_distribution<double> gap;
    sums.resize(length + 1);
    double total = 0;
    for (double& sum : sums) sum = total += gap(random);
    const bool skewed = kind == "skewed";
    const int64_t spare = extent - length;
    for (int64_t i = 0; i < length; ++i) {
      const double share = sums[i] / total;
      const auto skipped = static_cast<int64_t>((skewed ? share * share : share) * (spare + 1));
      indices[i] = i + std::min(skipped, spare);
    }
  }

  template <typename IndicesOf>
  void draw_indices(const std::vector<int32_t>& starts, IndicesOf indices_of) const {
    constexpr int64_t kLinesPerGenerator = 128;
#pragma omp parallel for schedule(dynamic)
    for (int64_t first = 0; first < lines; first += kLinesPerGenerator) {
      std::mt19937_64 random(seed + 1 + first);
      std::vector<double> sums;
      for (int64_t line = first; line < std::min(first + kLinesPerGenerator, lines); ++line) {
        draw_line(indices_of(line), starts[line + 1] - starts[line], random, sums);
      }
    }
  }
};
