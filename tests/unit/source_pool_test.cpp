#include "report/source_pool.h"

#include <gtest/gtest.h>

#include "util/random.h"

namespace hone::test {
namespace {

using Lines = std::vector<std::string>;

std::string text_of(const Lines& lines) {
  std::string text;
  for (const std::string& line : lines) text += line + "\n";
  return text;
}

Lines edited(const Lines& parent, const OrderedJson& edits, const SourcePool& pool) {
  Lines lines;
  size_t next = 0;
  for (const OrderedJson& edit : edits) {
    if (edit.is_array()) {
      for (const size_t number : edit) lines.push_back(pool.lines().at(number));
      continue;
    }
    const int count = edit;
    for (int i = 0; i < count; ++i) lines.push_back(parent.at(next + i));
    next += std::abs(count);
  }
  EXPECT_EQ(next, parent.size());
  return lines;
}

TEST(SourcePool, KeepsALineOnceAndDropsBeforeItAdds) {
  SourcePool pool;
  EXPECT_EQ(pool.add(1, std::nullopt, "a\nb\na\n").dump(), "[[0,1,0]]");
  EXPECT_EQ(pool.add(2, 1, "a\nc\na").dump(), "[1,-1,[2],1]");
  EXPECT_EQ(pool.add(3, 2, "").dump(), "[-3]");
  EXPECT_EQ(pool.lines(), Lines({"a", "b", "c"}));
}

// dtl works in parts once two texts differ in thousands of lines.
TEST(SourcePool, TheEditsMakeTheSourceFromItsParent) {
  Random random(1);
  SourcePool pool;
  Lines parent;
  int64_t id = 0;
  for (const size_t count : {0, 0, 1, 7, 40, 3, 0, 300, 4000, 3000, 5000, 2}) {
    Lines lines(count);
    for (std::string& line : lines) line = std::to_string(random.below(count));
    ++id;
    ASSERT_EQ(edited(parent, pool.add(id, id - 1, text_of(lines)), pool), lines) << count;
    parent = lines;
  }
}

}  // namespace
}  // namespace hone::test
