// data[n] -> counts[256]. With several tables, equal neighbours do not wait for each other's store.
#include <array>

constexpr int kTables = 1;  // tune: 1, 2, 4, 8

extern "C" void run(const uint8_t* data, uint32_t* counts, int64_t n, void* /*workspace*/) {
  std::array<std::array<uint32_t, 256>, kTables> tables{};
  int64_t i = 0;
  for (; i + kTables <= n; i += kTables) {
    for (int table = 0; table < kTables; ++table) ++tables[table][data[i + table]];
  }
  for (; i < n; ++i) ++tables[0][data[i]];
  for (int value = 0; value < 256; ++value) {
    counts[value] = 0;
    for (const auto& table : tables) counts[value] += table[value];
  }
}
