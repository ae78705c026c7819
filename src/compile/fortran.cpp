#include "compile/fortran.h"

#include <fmt/format.h>
#include <sys/utsname.h>

#include "compile/diagnostics.h"
#include "compile/fortran_signature.h"
#include "compile/recipes.h"
#include "util/hash.h"
#include "util/process.h"
#include "util/text.h"

namespace hone {
namespace {

constexpr double kLimitSeconds = 180;
constexpr const char* kSourceFile = "reference.f90";

std::string library_name(ElementType real) { return fmt::format("{}.so", kTypeNames[real]); }
std::string prototypes_name(ElementType real) { return fmt::format("{}.h", kTypeNames[real]); }

std::vector<std::string> flags_for(const Task& task, ElementType real) {
  const bool wide = real == ElementType::f64;
  std::vector<std::string> flags = {
      kSourceFile, "-cpp", "-ffree-line-length-none", "-O2", "-shared", "-fPIC", "-fc-prototypes",
      wide ? "-DHONE_KIND=8" : "-DHONE_KIND=4",
      // The older kind of path also serves the libraries that libgfortran needs.
      "-Wl,-z,defs,-Bsymbolic,--as-needed,--disable-new-dtags,-rpath,$ORIGIN", "-o",
      library_name(real)};
  if (task.reference_has_f64) flags.emplace_back(wide ? "-freal-4-real-8" : "-freal-8-real-4");
  // OpenMP moves every local array to the stack, where a large one does not fit.
  if (contains(lower_case(task.files.at(task.reference_file)), "!$omp"))
    flags.emplace_back("-fopenmp");
  return flags;
}

fs::path folder_for(const Task& task) {
  utsname system{};
  uname(&system);
  std::vector<std::string> key = {system.machine, task.files.at(task.reference_file)};
  for (const ElementType real : reference_forms(task))
    key.push_back(join(flags_for(task, real), " "));
  const std::string chosen = environment_value("HONE_REFERENCES");
  return (chosen.empty() ? cache_folder() / "references" : fs::absolute(chosen)) / hash_of(key);
}

void compile(const Compiler& gfortran, const Task& task, ElementType real, const fs::path& folder) {
  Command command{flags_for(task, real), folder};
  command.words.insert(command.words.begin(), gfortran.program);
  command.output = folder / prototypes_name(real);
  const Finished finished = run_command(command, kLimitSeconds);
  if (finished.succeeded()) return;
  throw UsageError(fmt::format(
      "{} of {} does not build with HONE_KIND = {}:\n{}", task.reference_file, task.name,
      size_of(real), finished.timed_out ? "it took too long" : condense_errors(finished.output)));
}

void copy_runtime(const Compiler& gfortran, const fs::path& folder) {
  for (const std::string name : {"libgfortran.so.5", "libquadmath.so.0"}) {
    const fs::path found = first_line(
        run_command({{gfortran.program, "-print-file-name=" + name}}, kLimitSeconds).output);
    // Only some processors have a libquadmath.
    if (found.is_absolute()) fs::copy_file(found, folder / name);
  }
}

}  // namespace

std::optional<Compiler> find_gfortran() {
  for (const std::string& name : {environment_value("FC"), std::string("gfortran")}) {
    const auto program = find_program(name);
    if (!program) continue;
    // On a cluster $FC often names another compiler, which has other flags.
    const Finished finished = run_command({{*program, "--version"}}, 60);
    if (finished.succeeded() && contains(finished.output, "GNU Fortran"))
      return Compiler{*program, finished.output};
  }
  return std::nullopt;
}

fs::path compiled_fortran_reference(const Task& task) {
  fs::path folder = folder_for(task);
  if (fs::exists(folder)) return folder;
  const auto gfortran = find_gfortran();
  if (!gfortran) {
    throw MachineError(fmt::format(
        "gfortran was not found, and {} of {}, as it now reads, is not compiled in {}. Install "
        "gfortran or set FC. Or bring it compiled: where there is gfortran, run "
        "`HONE_REFERENCES=compiled hone init TASK`, and here set HONE_REFERENCES "
        "to a copy of `compiled`",
        task.reference_file, task.name, folder.parent_path().string()));
  }
  const TemporaryFolder work(folder.parent_path());
  // Unlike the temporary folder, this one can be read by whoever it is copied for.
  const fs::path built = work.path() / "built";
  write_file(built / kSourceFile, task.files.at(task.reference_file));
  for (const ElementType real : reference_forms(task)) compile(*gfortran, task, real, built);
  copy_runtime(*gfortran, built);
  std::error_code error;
  fs::rename(built, folder, error);
  // Losing the race to another build of the same source is as good as winning it.
  if (fs::exists(folder)) return folder;
  throw MachineError(fmt::format("cannot write {}: {}", folder.string(), error.message()));
}

Recipe fortran_caller_recipe(const Task& task, ElementType real) {
  const fs::path folder = compiled_fortran_reference(task);
  const auto prototypes = read_text(folder / prototypes_name(real));
  if (!prototypes || !fs::exists(folder / library_name(real)))
    throw MachineError(folder.string() + " is incomplete: delete it, or copy all of it again");
  if (const auto problem = fortran_signature_problem(task, real, *prototypes))
    throw UsageError(fmt::format("{} of {}: {}", task.reference_file, task.name, *problem));
  // Each caller is loaded with its own `reference`, and no symbol of either is shared.
  return {Language::cpp,
          "caller.cpp",
          "",
          forced_include(task, Function::reference, real, Language::cpp),
          {"-x", "none", folder / library_name(real)}};
}

}  // namespace hone
