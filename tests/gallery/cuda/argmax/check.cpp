// Accepts any column that holds the row's largest value.
#include <string>

extern "C" const char* check(const real* x, const int32_t* winner, int64_t rows, int64_t cols,
                             const int32_t* expected_winner, double /*epsilon*/) {
  for (int64_t r = 0; r < rows; ++r, x += cols) {
    if (winner[r] >= 0 && winner[r] < cols && x[winner[r]] == x[expected_winner[r]]) continue;
    static std::string complaint;
    complaint = "row " + std::to_string(r) + " has its largest value in column " +
                std::to_string(expected_winner[r]) + ", not in column " + std::to_string(winner[r]);
    return complaint.c_str();
  }
  return nullptr;
}
