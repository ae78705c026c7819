#include "compile/builder.h"

#include <fmt/format.h>

#include "compile/diagnostics.h"
#include "compile/flags.h"
#include "util/embedded.h"
#include "util/hash.h"
#include "util/process.h"
#include "util/text.h"

namespace hone {
namespace {

constexpr double kLimitSeconds = 180;
constexpr const char* kLibraryFile = "library.so";
constexpr const char* kLogFile = "log.txt";
constexpr const char* kRuleFile = "library.d";
constexpr const char* kForcedInclude = "hone_interface.h";

std::map<std::string, std::string> files_for(const Recipe& recipe) {
  std::map<std::string, std::string> files = {{recipe.file_name, recipe.source},
                                              {kForcedInclude, recipe.forced_include}};
  for (const auto& [path, text] : embedded_files()) {
    if (path.starts_with("runtime/hone/")) files.emplace(path, text);
  }
  return files;
}

std::vector<std::string> outside_headers(const fs::path& folder) {
  auto paths = parse_dependencies(read_text(folder / kRuleFile).value_or(""));
  std::erase_if(paths, [](const std::string& path) {
    return !path.starts_with('/') && !contains(path, "..");
  });
  return paths;
}

Build read_entry(const fs::path& entry) {
  return {entry / kLibraryFile, read_text(entry / kLogFile).value_or(""), outside_headers(entry)};
}

void append(std::vector<std::string>& words, const std::vector<std::string>& more) {
  words.insert(words.end(), more.begin(), more.end());
}

}  // namespace

Builder::Builder(Toolchain toolchain, std::string architecture, fs::path cache,
                 Protections protections)
    : toolchain_(std::move(toolchain)),
      architecture_(std::move(architecture)),
      cache_(std::move(cache)),
      protections_(protections),
      host_identity_(toolchain_.require_host().version + processor_features() +
                     environment_value("CPATH") + environment_value("CPLUS_INCLUDE_PATH") +
                     environment_value("NVCC_CCBIN")),
      pool_(core_count()) {}

std::shared_future<Build> Builder::start(Recipe recipe) {
  return pool_.submit([this, recipe = std::move(recipe)] { return build(recipe); });
}

std::vector<std::string> Builder::command_for(const Recipe& recipe) const {
  std::vector<std::string> words;
  // Hidden symbols keep two builds of one source apart when the tuner loads both.
  if (recipe.language == Language::cuda) {
    const CudaToolkit& toolkit = toolchain_.require_cuda();
    words = {toolkit.nvcc.program,
             "-Xptxas=-v",
             "-lineinfo",
             "-Xcompiler=-fvisibility=hidden,-fno-gnu-unique",
             "-Xlinker=-z,defs,-Bsymbolic,--as-needed",
             "--cudart=shared"};
    append(words, nvcc_flags(toolkit, architecture_));
    append(words, {"-x", "cu", recipe.file_name});
    if (!toolkit.library_folder.empty()) {
      words.push_back("-Xlinker=-rpath=" + toolkit.library_folder.string());
    }
  } else {
    words = {toolchain_.require_host().program, "-fvisibility=hidden", "-fno-gnu-unique",
             "-Wl,-z,defs,-Bsymbolic"};
    append(words, host_flags(recipe.language));
    append(words, {"-x", recipe.language == Language::c ? "c" : "c++", recipe.file_name});
  }
  append(words, recipe.flags);
  append(words,
         {"-Iruntime", "-include", kForcedInclude, "-MD", "-MF", kRuleFile, "-o", kLibraryFile});
  return words;
}

Build Builder::build(const Recipe& recipe) const {
  const std::vector<std::string> words = command_for(recipe);
  const auto files = files_for(recipe);
  std::vector<std::string> key = words;
  key.push_back(host_identity_);
  if (recipe.trust == Trust::none) key.push_back("confined: " + describe_gaps(protections_));
  if (recipe.language == Language::cuda) key.push_back(toolchain_.require_cuda().nvcc.version);
  for (const auto& [name, text] : files) append(key, {name, text});
  const fs::path entry = cache_ / hash_of(key);
  if (fs::exists(entry / kLibraryFile)) {
    Build found = read_entry(entry);
    found.cached = true;
    return found;
  }

  const TemporaryFolder work(cache_);
  const TemporaryFolder scratch;
  for (const auto& [name, text] : files) write_file(work.path() / name, text);
  Command command{words, work.path(), {"TMPDIR=" + scratch.path().string()}};
  if (recipe.trust == Trust::none) {
    auto flags = confinement_flags(protections_, toolchain_, {}, {work.path(), scratch.path()});
    flags.emplace_back("--bound-memory");
    command = confined(command, flags);
  }
  const Finished finished = run_command(command, kLimitSeconds);
  if (finished.timed_out) {
    return {{}, fmt::format("error: the compiler did not finish within {} s", kLimitSeconds)};
  }
  if (!finished.succeeded()) return {{}, finished.output, outside_headers(work.path())};

  write_file(work.path() / kLogFile, finished.output);
  std::error_code error;
  fs::rename(work.path(), entry, error);
  // Losing the race to another build of the same key is as good as winning it.
  if (!fs::exists(entry / kLibraryFile)) {
    throw MachineError(fmt::format("cannot write {}: {}; delete it if it exists", entry.string(),
                                   error.message()));
  }
  return read_entry(entry);
}

}  // namespace hone
