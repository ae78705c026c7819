#include <gmock/gmock.h>

#include "util/files.h"
#include "util/text.h"

namespace hone::test {
namespace {

// In the order of ARCHITECTURE.md's table.
std::vector<std::string> listed_folders() {
  constexpr std::string_view kRow = "| `src/";
  const std::string text = read_text_or_throw("ARCHITECTURE.md");
  std::vector<std::string> folders;
  for (const std::string_view line : split_lines(text)) {
    if (line.starts_with(kRow)) folders.emplace_back(split(line.substr(kRow.size()), '`').front());
  }
  return folders;
}

// The first part of each path in quotes, or in brackets if src/ has it.
std::vector<std::string> folders_included_by(const fs::path& file) {
  constexpr std::string_view kInclude = "#include ";
  const std::string text = read_text_or_throw(file);
  std::vector<std::string> folders;
  for (const std::string_view line : split_lines(text)) {
    if (!line.starts_with(kInclude)) continue;
    const std::string folder(split(line.substr(kInclude.size() + 1), '/').front());
    if (line[kInclude.size()] == '"' || fs::is_directory("src/" + folder))
      folders.push_back(folder);
  }
  return folders;
}

TEST(Architecture, ListsEveryFolder) {
  std::vector<std::string> present;
  for (const auto& entry : fs::directory_iterator("src")) {
    if (entry.is_directory()) present.push_back(entry.path().filename());
  }
  EXPECT_THAT(listed_folders(), testing::UnorderedElementsAreArray(present));
}

TEST(Architecture, AFolderIncludesOnlyThoseAboveItAndNeverTheWorker) {
  std::vector<std::string> allowed;
  size_t includes = 0;
  for (const std::string& folder : listed_folders()) {
    allowed.push_back(folder);
    for (const auto& entry : fs::recursive_directory_iterator("src/" + folder)) {
      if (!entry.is_regular_file()) continue;
      for (const std::string& included : folders_included_by(entry)) {
        EXPECT_TRUE(is_one_of(included, allowed)) << entry.path() << " includes " << included;
        ++includes;
      }
    }
    std::erase(allowed, "worker");
  }
  EXPECT_GT(includes, 0U);
}

}  // namespace
}  // namespace hone::test
