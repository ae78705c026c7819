#include "search/example.h"

#include <set>

#include "compile/standalone.h"
#include "search/fingerprint.h"
#include "task/task_folder.h"
#include "util/text.h"

namespace hone {
namespace {

std::set<std::string> words_of(const Task& task) {
  constexpr size_t kShortestTellingWord = 4;
  std::string text = lower_case(task.name + " " + task.description);
  std::replace_if(
      text.begin(), text.end(), [](char character) { return character < 'a' || character > 'z'; },
      ' ');
  std::set<std::string> words;
  for (std::string& word : split_words(text)) {
    if (word.size() >= kShortestTellingWord) words.insert(std::move(word));
  }
  return words;
}

double likeness(const std::set<std::string>& left, const std::set<std::string>& right) {
  const auto shared = std::count_if(left.begin(), left.end(),
                                    [&](const std::string& word) { return right.contains(word); });
  return static_cast<double>(shared) / static_cast<double>(left.size() + right.size() + 1);
}

bool is_same_task(const Task& task, const Task& other) {
  const auto same_code = [](const std::string* left, const std::string* right) {
    return left != nullptr && right != nullptr && fingerprint(*left) == fingerprint(*right);
  };
  return task.name == other.name ||
         same_code(task.file(task.reference_file), other.file(other.reference_file)) ||
         same_code(task.kernel_file("best"), other.kernel_file("best"));
}

}  // namespace

std::optional<Example> find_example(const Task& task, const fs::path& folder) {
  std::optional<Example> example;
  double best_likeness = -1;
  for (const fs::path& path : find_tasks(folder)) {
    const Task other = load_task(path);
    const std::string* best = other.kernel_file("best");
    if (best == nullptr || other.project || other.target != task.target ||
        is_same_task(task, other))
      continue;
    const double score = likeness(words_of(task), words_of(other));
    if (score <= best_likeness) continue;
    best_likeness = score;
    example = {other.description, without_standalone_header(*best)};
  }
  return example;
}

}  // namespace hone
