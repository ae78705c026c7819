#include "task/project_format.h"

#include <fmt/format.h>

#include "task/regions.h"
#include "task/toml_field.h"
#include "util/hash.h"
#include "util/json.h"
#include "util/pattern.h"
#include "util/text.h"

namespace hone {
namespace {

std::vector<TomlField> items_of(const TomlField& root, const char* key) {
  const auto field = root.find(key);
  return field ? field->items(R"(["..."])") : std::vector<TomlField>();
}

std::vector<std::string> texts_of(const TomlField& root, const char* key) {
  std::vector<std::string> texts;
  for (const TomlField& item : items_of(root, key)) texts.push_back(item.text());
  return texts;
}

std::vector<std::string> patterns_of(const TomlField& root, const char* key) {
  for (const TomlField& item : items_of(root, key)) {
    if (const auto pattern = Pattern::parse(item.text()); !pattern) item.refuse(pattern.error());
  }
  return texts_of(root, key);
}

// hone writes to such paths in its private copy, and they must not lead out of that.
std::string below_root(const TomlField& field, const std::string& text) {
  const fs::path path = fs::path(text).lexically_normal();
  if (path.empty() || path.is_absolute() || *path.begin() == "..")
    field.refuse(fmt::format("`{}` is not below `root`; name it from there", shorten(text, 200)));
  return path;
}

void read_regions_key(const TomlField& root, Project& project) {
  constexpr std::string_view kExample = R"(["solver.cu:12-48"])";
  const TomlField list = root.get("regions", kExample);
  for (const TomlField& item : list.items(kExample)) {
    auto region = parse_region(item.text());
    if (!region) item.refuse(region.error());
    region->file = below_root(item, region->file);
    for (const Region& other : project.regions) {
      if (other.file == region->file && other.first_line <= region->last_line &&
          region->first_line <= other.last_line) {
        item.refuse(fmt::format("it overlaps {}; join the two", to_text(other)));
      }
    }
    project.regions.push_back(*region);
  }
  if (project.regions.empty()) list.refuse("`regions` is empty; name the lines that may change");
}

Project read_project(const TomlField& root) {
  Project project;
  project.root = root.get("root", R"("../app")").text();
  if (const auto folder = root.find("folder")) project.folder = below_root(*folder, folder->text());
  for (const TomlField& item : items_of(root, "copy"))
    project.copied.push_back(below_root(item, item.text()));
  if (project.copied.empty()) project.copied = {project.folder};
  project.readable = texts_of(root, "readable");
  project.pass_env = texts_of(root, "pass_env");
  project.build = root.get("build", R"("make")").text();
  const TomlField runs = root.get("runs", R"(["./app in.dat"])");
  project.runs = texts_of(root, "runs");
  if (project.runs.empty()) runs.refuse("`runs` is empty; give a command that runs the program");
  if (const auto check = root.find("check")) project.check = check->text();
  project.expected = patterns_of(root, "expect");
  project.masked = patterns_of(root, "mask");
  if (const auto field = root.find("tolerance")) {
    project.tolerance = field->number();
    if (!(*project.tolerance >= 0 && *project.tolerance < 1))
      field->refuse("`tolerance` is a relative error: give 0 for exact, or a value below 1");
  }
  read_regions_key(root, project);
  if (const auto digest = root.find("digest")) project.digest = digest->text();
  return project;
}

// A JSON string or list of strings is one in TOML too.
std::string entry(const char* key, const Json& value, const char* comment = nullptr) {
  if (value.is_string() ? value.get<std::string>().empty() : value.empty()) return "";
  return fmt::format("{}{} = {}\n", comment == nullptr ? "" : fmt::format("# {}\n", comment), key,
                     replace_all(to_line(value), "\x7f", "\\u007f"));
}

}  // namespace

Task parse_project_toml(const TomlField& root) {
  root.allow_keys({"format", "kind", "name", "description", "target", "root", "folder", "copy",
                   "readable", "pass_env", "build", "runs", "check", "expect", "mask", "tolerance",
                   "regions", "digest"});
  Task task;
  task.project = read_project(root);
  for (size_t i = 0; i < task.project->searched_runs(); ++i)
    task.timed.push_back({.integers = {}, .label = task.project->runs[i]});
  return task;
}

std::string project_toml(const Task& task) {
  const Project& project = *task.project;
  std::vector<std::string> regions;
  regions.reserve(project.regions.size());
  for (const Region& region : project.regions) regions.push_back(to_text(region));
  return entry("kind", "project") + entry("name", task.name) +
         entry("description", task.description, "Every prompt shows it.") +
         entry("target", kTargetNames[task.target]) + entry("root", project.root) +
         entry("folder", project.folder) + entry("copy", project.copied) +
         entry("readable", project.readable) + entry("pass_env", project.pass_env) +
         entry("build", project.build) + entry("runs", project.runs) +
         entry("check", project.check) + entry("expect", project.expected) +
         entry("mask", project.masked) + entry("regions", regions) +
         entry("digest", project.digest,
               "Of the regions' text. Delete it if you change `regions`.");
}

std::vector<std::string> read_regions(const Project& project) {
  std::vector<std::string> texts;
  for (const Region& region : project.regions) {
    const auto text = lines_of(read_text_or_throw(fs::path(project.root) / region.file), region);
    if (!text) throw UsageError(to_text(region) + " reaches past the end of that file");
    texts.push_back(*text);
  }
  return texts;
}

void complete_project(Task& task, const fs::path& root) {
  Project& project = *task.project;
  if (!fs::is_directory(root / project.folder)) {
    throw UsageError(fmt::format("the program of {} is not at {}; mend `root` in its task.toml",
                                 task.name, (root / project.folder).lexically_normal().string()));
  }
  project.root = fs::canonical(root);
  const std::vector<std::string> texts = read_regions(project);
  if (!project.digest.empty() && project.digest != hash_of(texts)) {
    throw UsageError(fmt::format(
        "the regions of {} have changed or moved in {} since the task was made; run `hone init` "
        "again",
        task.name, project.root));
  }
  project.digest = hash_of(texts);
  task.files["kernel" + task.kernel_extension()] = join_regions(project.regions, texts);
}

}  // namespace hone
