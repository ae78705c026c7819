#include "report/bench_summary.h"
#include "report/table.h"
#include "support/support.h"

namespace hone::test {
namespace {

OrderedJson timed(const char* precision, double work, OrderedJson us, double start_us,
                  OrderedJson vendor_us, double floor_us) {
  return {{"precision", precision}, {"work", work},           {"us", us},
          {"start_us", start_us},   {"vendor_us", vendor_us}, {"floor_us", floor_us}};
}

OrderedJson task(const char* name, const std::vector<OrderedJson>& cases) {
  return {{"suite", "s"}, {"task", name}, {"cases", cases}};
}

TEST(BenchSummary, WeighsByWorkAndSaysWhatEachMeanCovers) {
  const OrderedJson summaries =
      summarize_bench({task("a", {timed("f32", 3, 10, 40, 20, 5), timed("f32", 1, 1, 8, 0.1, 1),
                                  timed("bf16", 3, nullptr, 40, 20, 5)}),
                       task("b", {timed("f32", 1, 10, 12.5, nullptr, 8)})});
  ASSERT_EQ(summaries.size(), 3);
  const OrderedJson& all = summaries.back();
  EXPECT_EQ(all["passed"], OrderedJson::array({"s/a f32", "s/b f32"}));
  // (3 * 4 + 1 * 8) / 4 is 5, and the other's is 1.25.
  EXPECT_NEAR(all["score"]["geometric_mean"].get<double>(), 2.5, 1e-12);
  EXPECT_NEAR(all["vs_vendor"]["geometric_mean"].get<double>(), 2, 1e-12);
  EXPECT_EQ(all["vs_vendor"]["covers"], OrderedJson::array({"s/a f32"}));
  EXPECT_EQ(all["near_limit"], OrderedJson::array({"s/a f32"}));
  EXPECT_EQ(all["fast_p"]["1"], 2.0 / 3);
  EXPECT_EQ(all["fast_p"]["2"], 1.0 / 3);
  EXPECT_EQ(summaries[0]["group"], "s bf16");
  EXPECT_TRUE(summaries[0]["score"]["geometric_mean"].is_null());
}

TEST(Tables, TextStaysTextInCsvAndMarkdown) {
  EXPECT_EQ(csv_table({{"=1+1", " @x", "a,\"b\"\n", "", "1.5"}}),
            "'=1+1,' @x,\"a,\"\"b\"\"\n\",,1.5\r\n");
  EXPECT_EQ(markdown_table({{"a|b", "<i>\n_x_"}, {"top_k", "[l](u)"}}),
            "| a\\|b | \\<i\\> \\_x\\_ |\n|---|--:|\n| top_k | \\[l\\](u) |\n");
}

}  // namespace
}  // namespace hone::test
