#include "project/tree.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>

#include <array>
#include <set>

#include "task/project_format.h"
#include "util/text.h"
#include "util/unique_fd.h"

namespace hone {
namespace {

constexpr uintmax_t kMostBytes = uintmax_t{2} << 30;
constexpr size_t kMostEntries = 100000;
constexpr std::array kSourceExtensions = {".c", ".cc",  ".cpp", ".cxx", ".cu",  ".cuh",
                                          ".h", ".hh",  ".hpp", ".hxx", ".inc", ".inl",
                                          ".f", ".f90", ".f95", ".f03"};
constexpr std::array kLeftOut = {".git", ".hg", ".svn", "CMakeCache.txt", "CMakeFiles"};

struct Listing {
  std::set<fs::path> folders;
  std::set<fs::path> files;
  uintmax_t bytes = 0;
};

bool is_left_out(const fs::path& path) {
  if (is_one_of(path.filename(), kLeftOut)) return true;
  return fs::is_directory(path) &&
         (fs::exists(path / "run.db") ||
          (fs::exists(path / "task.toml") && fs::exists(path / kContextFile)) ||
          (fs::exists(path / "CMakeCache.txt") && !fs::exists(path / "CMakeLists.txt")));
}

// `above` holds the folders that lead here, so that a link back to one ends the walk.
void list(const fs::path& root, const fs::path& relative, std::set<fs::path> above,
          Listing& listing) {
  const fs::path path = root / relative;
  if (fs::is_regular_file(path) && listing.files.insert(relative).second)
    listing.bytes += fs::file_size(path);
  if (listing.bytes > kMostBytes || listing.files.size() + listing.folders.size() > kMostEntries) {
    throw UsageError(fmt::format(
        "with {}, the project has over {} GiB or {} files, too much to copy for each run. Keep "
        "large data outside it, and name that by its full path",
        path.string(), kMostBytes >> 30, kMostEntries));
  }
  if (!fs::is_directory(path) || !above.insert(fs::canonical(path)).second) return;
  listing.folders.insert(relative);
  for (const auto& entry : fs::directory_iterator(path)) {
    if (!is_left_out(entry.path()))
      list(root, (relative / entry.path().filename()).lexically_normal(), above, listing);
  }
}

Listing listing_of(const Project& project) try {
  Listing listing;
  for (const std::string& path : project.copied) {
    if (!fs::exists(fs::path(project.root) / path))
      throw UsageError(fmt::format("{} is missing from {}", path, project.root));
    list(project.root, path, {}, listing);
  }
  return listing;
} catch (const fs::filesystem_error& error) {
  throw UsageError(
      fmt::format("cannot read {}: {}", error.path1().string(), error.code().message()));
}

void copy_with_time(const fs::path& from, const fs::path& to) {
  fs::create_directories(to.parent_path());
  fs::copy_file(from, to, fs::copy_options::overwrite_existing);
  fs::permissions(to, fs::perms::owner_write, fs::perm_options::add);
  fs::last_write_time(to, fs::last_write_time(from));
}

}  // namespace

bool is_source_file(const fs::path& path) {
  return is_one_of(lower_case(path.extension().string()), kSourceExtensions);
}

bool is_fortran_file(const fs::path& path) {
  return lower_case(path.extension().string()).starts_with(".f");
}

std::vector<fs::path> project_files(const Project& project) {
  const Listing listing = listing_of(project);
  return {listing.files.begin(), listing.files.end()};
}

void copy_project(const Project& project, const fs::path& to) {
  const Listing listing = listing_of(project);
  fs::create_directories(to / project.folder);
  for (const fs::path& folder : listing.folders) fs::create_directories(to / folder);
  for (const fs::path& file : listing.files) copy_with_time(project.root / file, to / file);
}

void copy_tree(const fs::path& from, const fs::path& to) {
  fs::create_directories(to);
  for (const auto& entry : fs::recursive_directory_iterator(from)) {
    const fs::path place = to / entry.path().lexically_relative(from);
    if (entry.is_symlink()) {
      fs::copy_symlink(entry, place);
    } else if (entry.is_directory()) {
      fs::create_directories(place);
    } else if (entry.is_regular_file()) {
      copy_with_time(entry, place);
    }
  }
}

void touch_sources(const fs::path& folder) {
  const auto now = fs::file_time_type::clock::now();
  for (const auto& entry : fs::recursive_directory_iterator(folder)) {
    if (!entry.is_symlink() && entry.is_regular_file() && is_source_file(entry))
      fs::last_write_time(entry, now);
  }
}

std::map<std::string, int64_t> stamps_in(const fs::path& folder) {
  std::map<std::string, int64_t> stamps;
  for (const auto& entry :
       fs::recursive_directory_iterator(folder, fs::directory_options::skip_permission_denied)) {
    struct stat status {};
    if (lstat(entry.path().c_str(), &status) != 0 || S_ISDIR(status.st_mode)) continue;
    stamps[entry.path().lexically_relative(folder)] =
        status.st_ctim.tv_sec * 1'000'000'000 + status.st_ctim.tv_nsec;
  }
  return stamps;
}

Result<std::string> read_bytes(const fs::path& path, size_t most_bytes) {
  const UniqueFd file(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK));
  struct stat status {};
  if (!file.valid() || fstat(file.get(), &status) != 0 || !S_ISREG(status.st_mode))
    return fail("is no plain file");
  if (static_cast<size_t>(status.st_size) > most_bytes)
    return fail(fmt::format("is larger than the limit of {} MiB", most_bytes >> 20));
  std::string bytes(status.st_size, '\0');
  for (size_t done = 0; done < bytes.size();) {
    const ssize_t count = read(file.get(), bytes.data() + done, bytes.size() - done);
    if (count <= 0) return fail("cannot be read");
    done += count;
  }
  return bytes;
}

}  // namespace hone
