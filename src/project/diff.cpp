#include "project/diff.h"

#include <fmt/format.h>

#include <dtl/dtl.hpp>

namespace hone {
namespace {

constexpr size_t kContextLines = 3;

struct Line {
  char mark;
  std::string text;  // with its line end, if it has one
};

std::vector<std::string> lines_with_ends(std::string_view text) {
  std::vector<std::string> lines;
  while (!text.empty()) {
    lines.emplace_back(text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1));
    text.remove_prefix(lines.back().size());
  }
  return lines;
}

std::vector<Line> edit_script(const std::string& before, const std::string& after) {
  dtl::Diff<std::string> diff(lines_with_ends(before), lines_with_ends(after));
  diff.compose();
  std::vector<Line> script;
  for (const auto& [text, step] : diff.getSes().getSequence())
    script.push_back({step.type == dtl::SES_ADD      ? '+'
                      : step.type == dtl::SES_DELETE ? '-'
                                                     : ' ',
                      text});
  // Reviewers expect what goes before what comes.
  for (auto run = script.begin(); run != script.end();) {
    const auto end =
        std::find_if(run, script.end(), [](const Line& line) { return line.mark == ' '; });
    std::stable_partition(run, end, [](const Line& line) { return line.mark == '-'; });
    run = end == script.end() ? end : end + 1;
  }
  return script;
}

// dtl's own hunks cannot say that a file lacks its last line end.
std::string hunks_of(const std::vector<Line>& script) {
  const auto is_shown = [&](size_t index) {
    return std::any_of(script.begin() + (index - std::min(index, kContextLines)),
                       script.begin() + std::min(script.size(), index + kContextLines + 1),
                       [](const Line& line) { return line.mark != ' '; });
  };
  std::string hunks;
  size_t old_line = 1;
  size_t new_line = 1;
  for (size_t i = 0; i < script.size(); ++i, ++old_line, ++new_line) {
    std::string body;
    const size_t old_first = old_line;
    const size_t new_first = new_line;
    for (; i < script.size() && is_shown(i); ++i) {
      const auto& [mark, text] = script[i];
      body += mark + text + (text.ends_with('\n') ? "" : "\n\\ No newline at end of file\n");
      old_line += mark == '+' ? 0 : 1;
      new_line += mark == '-' ? 0 : 1;
    }
    if (body.empty()) continue;
    hunks += fmt::format("@@ -{},{} +{},{} @@\n{}", old_first, old_line - old_first, new_first,
                         new_line - new_first, body);
  }
  return hunks;
}

}  // namespace

// Without git's own header, git takes the paths from the current folder, in a repository or not.
std::string unified_diff(const FileTexts& before, const FileTexts& after) {
  std::string patch;
  for (const auto& [name, text] : before) {
    if (text == after.at(name)) continue;
    patch += fmt::format("--- a/{0}\t\n+++ b/{0}\t\n{1}", name,
                         hunks_of(edit_script(text, after.at(name))));
  }
  return patch;
}

Result<std::string> patch_for(const Task& task, const std::string& source) {
  const FileTexts originals = original_files(*task.project);
  return changed_files(task, originals, source).map([&](const FileTexts& changed) {
    return unified_diff(originals, changed);
  });
}

}  // namespace hone
