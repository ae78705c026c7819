#include "init/project_reach.h"

#include <fmt/format.h>

#include <set>

#include "project/tree.h"
#include "task/source_file.h"
#include "util/text.h"

namespace hone {
namespace {

bool holds(const fs::path& outer, const fs::path& inner) {
  const fs::path relative = inner.lexically_relative(outer);
  return !relative.empty() && *relative.begin() != "..";
}

fs::path plain(const fs::path& path) {
  const fs::path normal = fs::absolute(path).lexically_normal();
  return normal.has_filename() || normal == "/" ? normal : normal.parent_path();
}

bool is_build_file(const fs::path& path) {
  const std::string name = lower_case(path.filename().string());
  return contains(name, "makefile") || name.starts_with("make.") || name == "cmakelists.txt" ||
         is_one_of(path.extension(), std::array{".mk", ".make", ".cmake", ".sh", ".config"});
}

std::vector<std::string> words_in(std::string text) {
  std::replace_if(
      text.begin(), text.end(),
      [](char mark) {
        return contains("\"'=:;,<>(){}|&", {&mark, 1});
      },
      ' ');
  return split_words(text);
}

// "../common" for -I../common, $(CURDIR)/../common and ../common/*.c.
std::vector<fs::path> upward_paths(const std::string& text) {
  std::vector<fs::path> paths;
  for (const std::string& word : words_in(text)) {
    const size_t start = word.find("..");
    if (start == std::string::npos ||
        (word != ".." && !word.ends_with("I..") && !contains(word, "../")))
      continue;
    const std::string path = word.substr(start);
    const size_t wild = path.find_first_of("*%$");
    paths.emplace_back(wild == std::string::npos ? path : path.substr(0, path.rfind('/', wild)));
  }
  return paths;
}

class Reach {
 public:
  explicit Reach(fs::path folder) : folder_(std::move(folder)) { add(folder_); }

  const std::set<fs::path>& paths() const { return paths_; }

  void add(const fs::path& path) {
    const auto has_it = [&](const fs::path& known) { return holds(known, path); };
    if (!fs::exists(path) || std::any_of(paths_.begin(), paths_.end(), has_it)) return;
    std::erase_if(paths_, [&](const fs::path& known) { return holds(path, known); });
    paths_.insert(path);
    // What a whole collection's other programs reach is not this one's.
    if (path != folder_ && holds(path, folder_)) return;
    Project part;
    part.root = path.parent_path();
    part.copied = {path.filename()};
    for (const fs::path& file : project_files(part)) follow(path.parent_path() / file);
  }

  void add_named_in(const std::string& text, const fs::path& from) {
    for (const fs::path& path : upward_paths(text)) add(plain(from / path));
  }

 private:
  void follow(const fs::path& file) {
    if (!is_source_file(file) && !is_build_file(file)) return;
    const std::string text = read_text(file).value_or("");
    for (const std::string_view line : split_lines(text)) {
      const std::string_view header = included_name(line);
      if (header.starts_with('"')) {
        add(plain(file.parent_path() / header.substr(1, header.size() - 2)));
      } else if (is_build_file(file) && !trim(line).starts_with('#') &&
                 !contains_name(line, "cd") && !contains_name(line, "cmake")) {
        add_named_in(std::string(line), file.parent_path());
        // An included Makefile's paths are from where make runs.
        if (!holds(folder_, file)) add_named_in(std::string(line), folder_);
      }
    }
  }

  fs::path folder_;
  std::set<fs::path> paths_;
};

// Such a path would run or overwrite the user's own files, and not the copy's.
void add_full_paths(const std::string& command, const fs::path& folder, Project& project) {
  for (const std::string& word : words_in(command)) {
    if (!word.starts_with('/') || word.size() == 1) continue;
    if (holds(folder, fs::weakly_canonical(word))) {
      throw UsageError(fmt::format(
          "`{}` names {}, but runs in a copy of the project; name that from the project's folder",
          command, word));
    }
    if (fs::exists(word) && !holds(plain(word), folder) && !is_one_of(word, project.readable))
      project.readable.push_back(word);
  }
}

}  // namespace

void find_reach(Project& project, const fs::path& folder, const std::vector<std::string>& also) {
  if (!fs::is_directory(folder))
    throw UsageError("--project: " + folder.string() + " is not a folder");
  const fs::path home = fs::canonical(folder);
  Reach reach(home);
  std::vector<std::string> commands = project.runs;
  commands.insert(commands.end(), {project.build, project.check});
  for (const std::string& command : commands) {
    add_full_paths(command, home, project);
    // After a `cd`, as into CMake's build folder, `..` is the project again.
    if (!contains_name(command, "cd")) reach.add_named_in(command, home);
  }
  for (const fs::path path : also) {
    if (!fs::exists(path)) throw UsageError("--also: there is no " + path.string());
    path.is_absolute() ? project.readable.push_back(path) : reach.add(fs::canonical(path));
  }
  fs::path root = home;
  for (const fs::path& path : reach.paths()) {
    while (!holds(root, path)) root = root.parent_path();
  }
  project.root = root;
  project.folder = home.lexically_relative(root);
  for (const fs::path& path : reach.paths())
    project.copied.push_back(path.lexically_relative(root));
}

}  // namespace hone
