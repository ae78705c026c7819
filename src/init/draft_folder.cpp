#include "init/draft_folder.h"

#include <fmt/format.h>

#include <fstream>
#include <sstream>

#include "model/inbox.h"
#include "util/hash.h"
#include "util/text.h"

namespace hone {
namespace {

// A line for each file of an unfinished draft.
constexpr const char* kRecordFile = ".unfinished";

std::string record_line(const std::string& name, const std::string& content) {
  return fmt::format("{} {}\n", hash_of({content}), name);
}

// The files that the next draft replaces.
std::vector<fs::path> replaceable_files(const fs::path& folder) {
  if (!fs::exists(folder)) return {};
  if (!fs::is_directory(folder)) throw UsageError(folder.string() + " is not a folder");
  const std::string record = read_text(folder / kRecordFile).value_or("");
  std::vector<fs::path> files;
  for (const auto& entry : fs::recursive_directory_iterator(folder)) {
    const std::string name = entry.path().lexically_relative(folder);
    const bool in_inbox = entry.path().parent_path() == Inbox(folder).folder();
    if (entry.is_directory() || in_inbox || name == kRecordFile) continue;
    const bool recorded = contains(record, " " + name + "\n");
    if (!recorded || !contains(record, record_line(name, read_whole_file(entry.path())))) {
      throw UsageError(
          recorded
              ? fmt::format("{0} has been edited, and would be overwritten. To try the task as "
                            "it stands, say `hone init {1}`; or choose another folder",
                            entry.path().string(), folder.string())
              : fmt::format("{} is in use, since it holds {}: choose a new folder", folder.string(),
                            name));
    }
    files.push_back(entry.path());
  }
  return files;
}

}  // namespace

void refuse_used_folder(const fs::path& folder) { replaceable_files(folder); }

void write_draft(const fs::path& folder, const Draft& draft) {
  for (const fs::path& file : replaceable_files(folder)) fs::remove(file);
  std::string record;
  for (const auto& [name, content] : draft.files) record += record_line(name, content);
  write_file(folder / kRecordFile, record);
  for (const auto& [name, content] : draft.files) write_file(folder / name, content);
}

void finish_draft(const fs::path& folder) { fs::remove(folder / kRecordFile); }

std::string name_of_task_in(const fs::path& folder) {
  const fs::path whole = fs::weakly_canonical(fs::absolute(folder));
  const std::string name = first_line(
      printable((whole.has_filename() ? whole : whole.parent_path()).filename().string()));
  return name.empty() ? "task" : name;
}

std::string read_whole_file(const fs::path& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file || !fs::is_regular_file(path))
    throw UsageError(fmt::format("cannot read {}: it is missing, or no plain file", path.string()));
  std::ostringstream bytes;
  bytes << file.rdbuf();
  return std::move(bytes).str();
}

}  // namespace hone
