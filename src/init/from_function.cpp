#include "init/from_function.h"

#include <fmt/format.h>

#include "init/c_routine.h"
#include "init/draft_folder.h"
#include "init/fortran_routine.h"
#include "init/task_text.h"
#include "init/widen.h"
#include "init/wrappers.h"
#include "util/text.h"

namespace hone {
namespace {

std::string origin_line(const Routine& routine, std::string_view remark) {
  return comment_line(routine.kind == SourceKind::fortran ? "!" : "//",
                      fmt::format("`{}` of {}{}.", routine.name, routine.file_name, remark));
}

std::string reference_source(const Routine& routine) {
  if (routine.kind == SourceKind::fortran) {
    return fmt::format("{}{}\n\n{}", origin_line(routine, ", and below it what hone calls"),
                       trim(routine.source), fortran_wrapper(routine));
  }
  const std::string source =
      fmt::format("{}\n\n{}", trim(routine.source), c_wrapper(routine, Entry::reference));
  const auto real = real_type_of(routine);
  if (routine.keeps_precision || !real) return origin_line(routine, ", as the reference") + source;
  // In C++ only this header offers sqrt(float) without std::.
  return origin_line(routine, fmt::format(", with `real` for {}", cpp_name(*real))) +
         (routine.kind == SourceKind::cpp ? "#include <math.h>\n" : "") + widen(source, *real);
}

// As much of the task as a build needs.
Task outline_of(const Routine& routine, Target target) {
  Task task;
  task.name = routine.name;
  task.target = target;
  task.precisions = {real_type_of(routine).value_or(ElementType::f32)};
  for (const Parameter& one : arguments_of(routine))
    task.arguments.push_back({one.name, one.role, task_type(one, routine)});
  task.libraries = routine.libraries;
  task.reference_has_f64 = !routine.keeps_precision;
  task.reference_file = reference_file_of(routine);
  task.files[task.reference_file] = reference_source(routine);
  return task;
}

// Why the reference has to keep to its own precision; empty if it has both forms.
std::string obstacle(Routine routine, const Hints& hints, Target target, Facilities& facilities) {
  const auto real = real_type_of(routine);
  if (!real) return "";
  if (hints.own_precision) return "--own-precision says so";
  if (std::string seen = obstacle_to_widening(routine, *real); !seen.empty()) return seen;
  const std::string errors = facilities.reference_errors(outline_of(routine, target));
  routine.keeps_precision = true;
  // Code that builds in neither way has another fault, which the trial will name.
  if (errors.empty() || !facilities.reference_errors(outline_of(routine, target)).empty())
    return "";
  return fmt::format("it does not build in {}", *real == ElementType::f32 ? "f64" : "f32");
}

void add_start(const Routine& routine, Target target, Facilities& facilities, Draft& draft) {
  const bool is_cuda = routine.kind == SourceKind::cuda;
  if (routine.kind == SourceKind::fortran || (!is_cuda && target == Target::cuda)) return;
  const Task task = outline_of(routine, target);
  const std::string start = fmt::format("{}{}\n\n{}", origin_line(routine, ", as the start"),
                                        trim(routine.source), c_wrapper(routine, Entry::run));
  if (routine.kind != SourceKind::c || facilities.kernel_errors(task, start).empty()) {
    draft.files["kernel" + task.kernel_extension()] = start;
  } else {
    draft.notes.emplace_back("the routine does not build as C++, so the task has no start to beat");
  }
}

void note_globals(const Routine& routine, Draft& draft) {
  std::vector<std::string> names;
  for (const Parameter& parameter : routine.parameters) {
    if (parameter.is_global()) names.push_back("`" + parameter.own_name + "`");
  }
  if (names.empty()) return;
  draft.notes.push_back("the routine needs these globals, which are now arguments of the task: " +
                        join(names, ", "));
}

}  // namespace

Routine read_routine(const Whereabouts& where) {
  const auto kind = source_kind_of(where.file);
  read_text_or_throw(where.file);
  if (!kind) {
    throw UsageError(fmt::format("--from {}: hone reads .cu, .c, .cpp, .f90, .f and .py files",
                                 where.file.string()));
  }
  for (const std::string& folder : where.include_folders) {
    if (!fs::is_directory(folder)) throw UsageError("-I " + folder + ": there is no such folder");
  }
  Routine routine =
      kind == SourceKind::fortran ? read_fortran_routine(where) : read_c_routine(where, *kind);
  for (const std::string& name : where.left_alone) {
    if (contains(join(routine.notes, "\n"), "global `" + name + "`")) continue;
    throw UsageError(fmt::format("--leave {}: `{}` needs no such global", name, routine.name));
  }
  return routine;
}

Draft draft_from_routine(Routine routine, const Hints& hints, const std::string& name,
                         Target target, Facilities& facilities) {
  if (routine.kind == SourceKind::cuda && target != Target::cuda)
    throw UsageError(routine.file_name + " is CUDA, so its target cannot be the CPU");
  Draft draft{{}, routine.notes};
  note_globals(routine, draft);
  if (const std::string reason = obstacle(routine, hints, target, facilities); !reason.empty()) {
    routine.keeps_precision = true;
    draft.notes.push_back(
        "the reference keeps its own precision, because " + reason +
        ". So the tolerance is stated and not calibrated, which is a weaker check");
  }
  if (routine.kind == SourceKind::cuda) {
    draft.notes.emplace_back(
        "the kernel is its own reference, which is a weaker check: it shows that a new kernel "
        "agrees with yours, also where yours is wrong");
  }
  draft.files["task.toml"] = task_toml(routine, hints, name, target);
  draft.files[reference_file_of(routine)] = reference_source(routine);
  add_start(routine, target, facilities, draft);
  for (const Parameter& array : routine.parameters) {
    if (array.is_array() && !array.value.empty())
      draft.files[data_file_of(array)] = read_whole_file(array.value);
  }
  return draft;
}

}  // namespace hone
