#include "task/outline.h"

#include <fmt/format.h>

#include "support/support.h"

namespace hone::test {
namespace {

std::vector<std::string> summary_of(std::string_view source) {
  constexpr std::array kKinds = {"function", "prototype", "macro", "other"};
  std::vector<std::string> lines;
  for (const Declaration& found : outline(source)) {
    lines.push_back(fmt::format("{} {} {}-{}", kKinds.at(static_cast<size_t>(found.kind)),
                                fmt::join(found.names, ","), found.first_line, found.last_line));
  }
  return lines;
}

TEST(Outline, FindsWhatEachDeclarationNames) {
  EXPECT_THAT(summary_of(R"x(#define TWICE(x) \
  (2 * (x))
namespace a::b { extern "C" {
template <int kN = 4, typename T = std::pair<int, int>>
__global__ void __launch_bounds__(256) step(T* x) {
  puts("}"); /* } */ char c = '}';  // }
}
} }
typedef struct __align__(16) { float x; } Body;
enum Kind { kOne = 1, kTwo };
const int kRows = f(3), kCols[2] = {1, 2};
float3 operator+=(float3 a, float3 b) { return a; }
void Grid::swap(int n = 1);)x"),
              testing::ElementsAre("macro TWICE 1-2", "function step 4-7", "other Body 9-9",
                                   "other Kind,kOne,kTwo 10-10", "other kRows,kCols 11-11",
                                   "function operator 12-12", "prototype swap 13-13"));
}

TEST(Outline, ReadsAFileThatIsCutAnywhere) {
  const std::string whole = read_text_or_throw("examples/wave_simulation/main.cu");
  for (size_t size = 0; size <= whole.size(); ++size) {
    const std::string_view cut = std::string_view(whole).substr(0, size);
    for (const Declaration& found : outline(cut)) EXPECT_LE(found.text.end(), cut.end());
  }
}

}  // namespace
}  // namespace hone::test
