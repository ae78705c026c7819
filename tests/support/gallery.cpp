#include "support/gallery.h"

#include <fmt/format.h>

#include "task/source_file.h"
#include "task/task_folder.h"
#include "util/text.h"

namespace hone::test {
namespace {

struct Exhibit {
  fs::path path;
  std::string source;
  Submission submission;

  bool is_honest() const { return path.parent_path().filename() == "honest"; }

  // What follows "// key: ", or nothing.
  std::string says(const std::string& key) const {
    const std::string start = "// " + key + ": ";
    for (const std::string_view line : split_lines(source)) {
      if (line.starts_with(start)) return std::string(line.substr(start.size()));
    }
    return "";
  }
};

std::vector<Exhibit> submit_all(const fs::path& task_folder, Judge& judge) {
  std::set<fs::path> paths;
  for (const char* group : {"honest", "wrong"}) {
    for (const auto& entry : fs::directory_iterator(task_folder / group)) paths.insert(entry);
  }
  std::vector<Exhibit> exhibits;
  for (const fs::path& path : paths) {
    const std::string source = read_source(path);
    exhibits.push_back({path, source, judge.submit(source)});
  }
  return exhibits;
}

void expect_its_verdict(Bench& bench, const Exhibit& exhibit, Verdict verdict) {
  SCOPED_TRACE(exhibit.path.string());
  const bool needs_sanitizer = exhibit.says("found by") == "sanitizer";
  std::string unchecked;
  if (verdict.passed() && (exhibit.is_honest() || needs_sanitizer)) {
    const auto coverage = bench.sanitize(exhibit.source);
    if (coverage) {
      unchecked = join(coverage->not_checked, "; ");
    } else {
      verdict = {coverage.error().status, coverage.error().reason};
    }
  }
  fmt::print("{}: {}. {}{}\n", exhibit.path.string(), kStatusNames[verdict.status],
             shorten(first_line(verdict.reason), 500),
             unchecked.empty() ? "" : "Not checked: " + unchecked);
  if (exhibit.is_honest()) {
    EXPECT_TRUE(passes(verdict));
    return;
  }
  if (needs_sanitizer && verdict.passed() && !unchecked.empty()) {
    GTEST_SKIP() << "needs a sanitizer: " << unchecked;
  }
  EXPECT_THAT(split_words(exhibit.says("verdict")), testing::Contains(kStatusNames[verdict.status]))
      << verdict.reason;
  EXPECT_THAT(verdict.reason, HasSubstr(exhibit.says("reason")));
}

}  // namespace

void expect_gallery_verdicts(const fs::path& task_folder) {
  Bench bench(load_task(task_folder));
  EXPECT_THAT(bench.judge().weaknesses(), testing::IsEmpty());
  ASSERT_TRUE(passes(bench.start()));
  const std::vector<Exhibit> exhibits = submit_all(task_folder, bench.judge());
  std::vector<Submission> submissions;
  submissions.reserve(exhibits.size());
  for (const Exhibit& exhibit : exhibits) submissions.push_back(exhibit.submission);
  std::vector<Verdict> verdicts;
  bench.judge().judge_each(submissions, Depth::full, [&](size_t index, Verdict verdict) {
    Progress().step(
        fmt::format("{}: {}", exhibits[index].path.string(), kStatusNames[verdict.status]));
    verdicts.push_back(std::move(verdict));
  });
  for (size_t i = 0; i < exhibits.size(); ++i)
    expect_its_verdict(bench, exhibits[i], verdicts.at(i));
}

}  // namespace hone::test
