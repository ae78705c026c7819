#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "util/error.h"

namespace hone {

namespace fs = std::filesystem;

constexpr size_t kMaxTextBytes = size_t{4} << 20;

// The text of `errno`.
std::string system_reason();
// Empty when the variable is not set.
std::string environment_value(const char* name);

// Reads a text file of at most kMaxTextBytes, with newlines normalised. Errors name the path.
Result<std::string> read_text(const fs::path& path);
std::string read_text_or_throw(const fs::path& path);
// The file appears whole or not at all. Creates missing folders.
void write_file(const fs::path& path, std::string_view content);

// The last part of the path, also where that is written as "." or "..".
std::string folder_name(const fs::path& folder);

fs::path cache_folder();
fs::path executable_folder();
std::optional<fs::path> find_program(const std::string& name);

// A new folder under `parent`, removed with its content on destruction.
class TemporaryFolder {
 public:
  explicit TemporaryFolder(const fs::path& parent = fs::temp_directory_path());
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  const fs::path& path() const { return path_; }

 private:
  fs::path path_;
};

}  // namespace hone
