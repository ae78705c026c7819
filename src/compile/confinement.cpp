#include "compile/confinement.h"

#include "util/text.h"

namespace hone {
namespace {

bool holds(const fs::path& folder, const fs::path& inner) {
  std::error_code ignored;
  const fs::path outer = fs::weakly_canonical(folder, ignored);
  const fs::path resolved = fs::weakly_canonical(inner, ignored);
  return std::mismatch(outer.begin(), outer.end(), resolved.begin(), resolved.end()).first ==
         outer.end();
}

std::vector<fs::path> toolchain_folders(const Toolchain& toolchain) {
  std::vector<fs::path> folders;
  if (toolchain.host) folders.push_back(toolchain.host->program.parent_path().parent_path());
  if (toolchain.cuda) folders.push_back(toolchain.cuda->root);
  for (const char* name :
       {"PATH", "LD_LIBRARY_PATH", "LIBRARY_PATH", "CPATH", "CPLUS_INCLUDE_PATH"}) {
    const std::string value = environment_value(name);
    for (const std::string_view folder : split(value, ':')) folders.emplace_back(folder);
  }
  // A compiler in ~/bin, or "." on the PATH, must not open up the user's own files.
  std::erase_if(folders, [](const fs::path& folder) {
    return !folder.is_absolute() || holds(folder, environment_value("HOME")) ||
           holds(folder, fs::current_path());
  });
  return folders;
}

}  // namespace

fs::path beside_hone(std::string_view name) {
  fs::path part = executable_folder() / name;
  if (!fs::exists(part))
    throw MachineError(part.string() + " is missing: it must stand beside hone");
  return part;
}

fs::path worker_program() { return beside_hone("hone-worker"); }

std::vector<std::string> confinement_flags(Protections protections, const Toolchain& toolchain,
                                           std::vector<fs::path> readable,
                                           const std::vector<fs::path>& writable) {
  std::vector<std::string> words;
  if (protections.files) words.emplace_back("--files");
  if (protections.network) words.emplace_back("--network");
  readable.insert(readable.end(), {"/usr", "/lib", "/lib64", "/bin", "/sys", "/proc",
                                   "/etc/ld.so.cache", "/dev/urandom", "/dev/zero"});
  for (fs::path& folder : toolchain_folders(toolchain)) readable.push_back(std::move(folder));
  for (const fs::path& path : readable) words.insert(words.end(), {"--read", path});
  for (const fs::path& path : writable) words.insert(words.end(), {"--write", path});
  words.insert(words.end(), {"--write", "/dev/null"});
  return words;
}

Command confined(Command command, const std::vector<std::string>& flags) {
  std::vector<std::string> words = {worker_program(), std::string(kConfineFlag)};
  words.insert(words.end(), flags.begin(), flags.end());
  words.insert(words.end(), {"--read", command.words.at(0), "--"});
  command.words.insert(command.words.begin(), words.begin(), words.end());
  return command;
}

std::string describe_gaps(Protections protections) {
  std::vector<std::string> gaps;
  if (!protections.files)
    gaps.emplace_back("your files (that needs Landlock, and a toolchain that works under it)");
  if (!protections.network)
    gaps.emplace_back("the network (that needs seccomp, and no MPS server)");
  return gaps.empty()
             ? ""
             : "on this machine generated code is not kept from " + join(gaps, " or from ");
}

}  // namespace hone
