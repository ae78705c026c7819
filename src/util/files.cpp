#include "util/files.h"

#include <fcntl.h>
#include <fmt/format.h>

#include <array>
#include <cerrno>
#include <cstdlib>

#include "util/random.h"
#include "util/text.h"
#include "util/unique_fd.h"

namespace hone {
namespace {

void create_folders(const fs::path& folder) {
  std::error_code error;
  if (!folder.empty()) fs::create_directories(folder, error);
  if (error)
    throw MachineError(fmt::format("cannot create {}: {}", folder.string(), error.message()));
}

bool write_all(int descriptor, std::string_view content) {
  while (!content.empty()) {
    const ssize_t written = write(descriptor, content.data(), content.size());
    if (written < 0) return false;
    content.remove_prefix(written);
  }
  return true;
}

}  // namespace

std::string system_reason() { return std::generic_category().message(errno); }

std::string environment_value(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

Result<std::string> read_text(const fs::path& path) {
  const auto refuse = [&](const std::string& why) {
    return fail(fmt::format("cannot read {}: {}", path.string(), why));
  };
  const UniqueFd file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!file.valid()) return refuse(system_reason());
  std::string content;
  std::array<char, 16384> block{};
  while (const ssize_t count = read(file.get(), block.data(), block.size())) {
    if (count < 0) return refuse(system_reason());
    content.append(block.data(), count);
    if (content.size() > kMaxTextBytes) {
      return refuse(fmt::format("it is larger than the limit of {} MiB", kMaxTextBytes >> 20));
    }
  }
  if (content.starts_with("\xFF\xFE") || content.starts_with("\xFE\xFF")) {
    return refuse("it is UTF-16; save it as UTF-8");
  }
  return normalize_newlines(content);
}

std::string read_text_or_throw(const fs::path& path) {
  auto text = read_text(path);
  if (!text) throw UsageError(text.error());
  return std::move(*text);
}

void write_file(const fs::path& path, std::string_view content) {
  create_folders(path.parent_path());
  const std::string draft = fmt::format("{}.{:x}.tmp", path.string(), fresh_seed());
  const UniqueFd file(open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
  if (file.valid() && write_all(file.get(), content) && rename(draft.c_str(), path.c_str()) == 0) {
    return;
  }
  const std::string reason = system_reason();
  unlink(draft.c_str());
  throw MachineError(fmt::format("cannot write {}: {}", path.string(), reason));
}

std::string folder_name(const fs::path& folder) {
  return (fs::absolute(folder) / "").lexically_normal().parent_path().filename();
}

fs::path cache_folder() {
  const fs::path stated = environment_value("XDG_CACHE_HOME");
  if (stated.is_absolute()) return stated / "hone";
  const fs::path home = environment_value("HOME");
  if (home.empty()) throw MachineError("there is no cache folder: set HOME or XDG_CACHE_HOME");
  return home / ".cache" / "hone";
}

fs::path executable_folder() { return fs::read_symlink("/proc/self/exe").parent_path(); }

std::optional<fs::path> find_program(const std::string& name) {
  const auto runnable = [](const fs::path& path) {
    return access(path.c_str(), X_OK) == 0 && fs::is_regular_file(path);
  };
  if (contains(name, "/")) return runnable(name) ? std::optional(fs::absolute(name)) : std::nullopt;
  const std::string search_path = environment_value("PATH");
  for (const std::string_view folder : split(search_path, ':')) {
    const fs::path path = fs::path(folder) / name;
    if (!folder.empty() && runnable(path)) return fs::absolute(path);
  }
  return std::nullopt;
}

TemporaryFolder::TemporaryFolder(const fs::path& parent) {
  create_folders(parent);
  std::string pattern = parent / "hone-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) {
    throw MachineError(fmt::format("cannot write in {}: {}", parent.string(), system_reason()));
  }
  path_ = pattern;
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

}  // namespace hone
