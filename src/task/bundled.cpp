#include "task/bundled.h"

#include <algorithm>
#include <set>

namespace hone {
namespace {

constexpr const char* kTasksFolder = "tasks";

bool is_plain_name(const fs::path& path) {
  return !path.empty() && path.is_relative() &&
         std::none_of(path.begin(), path.end(),
                      [](const fs::path& part) { return part == "." || part == ".."; });
}

}  // namespace

fs::path local_or_bundled(const fs::path& path) {
  std::error_code error;
  if (!is_plain_name(path) || fs::symlink_status(path, error).type() != fs::file_type::not_found)
    return path;
  const fs::path name = *path.begin() == kTasksFolder ? path : kTasksFolder / path;
  const fs::path bundled = fs::canonical(executable_folder() / name, error);
  if (error) return path;
  // A file that the user's own folder lacks must not be made up for without a word.
  return fs::is_regular_file(bundled) && fs::exists(path.parent_path()) ? path : bundled;
}

std::vector<std::string> bundled_names() {
  const fs::path root = executable_folder() / kTasksFolder;
  std::set<std::string> names;
  std::error_code ignored;
  for (const auto& entry : fs::recursive_directory_iterator(root, ignored)) {
    if (entry.path().filename() != "task.toml") continue;
    const fs::path task = entry.path().parent_path().lexically_relative(root);
    names.insert({*task.begin(), task});
  }
  return {names.begin(), names.end()};
}

}  // namespace hone
