#include "init/gather.h"

#include "compile/toolchain.h"
#include "task/source_file.h"
#include "util/process.h"
#include "util/text.h"

namespace hone {
namespace {

constexpr double kLimitSeconds = 60;

// Every machine that runs the task has its own copy of these.
bool holds_system_headers(const fs::path& folder) {
  return fs::exists(folder / "cuda_runtime.h") || fs::exists(folder / "stdio.h");
}

// With its quotes or brackets. Fortran has an include statement beside the preprocessor's.
std::string_view name_included_by(std::string_view line) {
  if (!lower_case(trim(line)).starts_with("include")) return included_name(line);
  const std::string_view rest = trim(trim(line).substr(std::string_view("include").size()));
  if (!rest.starts_with('\'') && !rest.starts_with('"')) return {};
  const size_t end = rest.find(rest[0], 1);
  return end == std::string_view::npos ? std::string_view() : rest.substr(0, end + 1);
}

std::optional<fs::path> find_header(std::string_view line, const fs::path& beside,
                                    const Whereabouts& where) {
  const std::string_view name = name_included_by(line);
  if (name.empty()) return std::nullopt;
  std::vector<fs::path> folders(where.include_folders.begin(), where.include_folders.end());
  std::erase_if(folders, holds_system_headers);
  if (!name.starts_with('<')) folders.insert(folders.begin(), beside);
  for (const fs::path& folder : folders) {
    fs::path path = folder / name.substr(1, name.size() - 2);
    std::error_code ignored;
    if (fs::is_regular_file(path, ignored)) return path;
  }
  return std::nullopt;
}

}  // namespace

std::string read_with_headers(const fs::path& file, const Whereabouts& where,
                              std::set<fs::path>& seen) {
  const std::string text = read_text_or_throw(file);
  const fs::path identity = fs::canonical(file);
  if (!seen.insert(identity).second) return "";
  std::string source;
  for (const std::string_view line : split_lines(text)) {
    if (const auto header = find_header(line, file.parent_path(), where)) {
      // Each Fortran routine includes its declarations anew.
      std::set<fs::path> for_this_line = seen;
      source +=
          read_with_headers(*header, where, included_name(line).empty() ? for_this_line : seen);
    } else if (trim(line) != "#pragma once") {
      source.append(line).push_back('\n');
    }
  }
  return source;
}

std::string expand_macros(const std::string& source, SourceKind kind) {
  if (kind == SourceKind::fortran && !contains("\n" + source, "\n#")) return source;
  std::string plain;
  for (const std::string_view line : split_lines(source)) {
    plain.append(included_name(line).empty() ? line : "").push_back('\n');
  }
  const TemporaryFolder folder;
  write_file(folder.path() / "source", plain);
  std::vector<std::string> words = {Toolchain::detect().require_host().program, "-E", "-P", "-w"};
  if (kind == SourceKind::cuda) words.emplace_back("-D__CUDACC__");
  if (kind == SourceKind::fortran) words.emplace_back("-traditional-cpp");
  const bool like_c = kind == SourceKind::c || kind == SourceKind::fortran;
  words.insert(words.end(), {"-x", like_c ? "c" : "c++", "source"});
  // It may complain of what the system's headers would have defined, and goes on all the same.
  const fs::path expanded = folder.path() / "expanded";
  run_command({words, folder.path(), {}, {}, expanded}, kLimitSeconds);
  return read_text_or_throw(expanded);
}

}  // namespace hone
