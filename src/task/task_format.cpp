#include "task/task_format.h"

#include <fmt/format.h>

#include "task/case.h"
#include "task/libraries.h"
#include "task/project_format.h"
#include "task/toml_field.h"
#include "util/files.h"
#include "util/text.h"

namespace hone {
namespace {

constexpr int64_t kFormat = 1;
constexpr size_t kMaxArguments = 64;
constexpr std::string_view kArgsExample =
    R"([{ name = "x", role = "in", type = "real", shape = ["n"] }, { name = "n", type = "i64" }])";

// Parameters that hone adds, keys of a timed case, and the C++ keywords that people try as names.
constexpr std::array kReservedNames = {
    "workspace", "stream", "real",  "real_bytes", "label",    "inputs",   "int",     "float",
    "double",    "long",   "short", "char",       "bool",     "const",    "new",     "default",
    "class",     "case",   "if",    "else",       "for",      "while",    "do",      "auto",
    "true",      "false",  "void",  "signed",     "unsigned", "template", "operator"};

void check_version(const TomlField& root) {
  if (const auto format = root.find("format"); format && format->integer() != kFormat) {
    format->refuse(fmt::format("this hone reads task format {}; upgrade it for format {}", kFormat,
                               format->integer()));
  }
}

void read_precisions(const TomlField& field, Task& task) {
  task.precisions.clear();
  for (const TomlField& item : field.items(R"(["f32", "bf16"])")) {
    const ElementType precision = *kTypeNames.parse(item.one_of({"f64", "f32", "f16", "bf16"}));
    if (is_one_of(precision, task.precisions)) item.refuse("a precision is listed twice; drop one");
    task.precisions.push_back(precision);
  }
  if (task.precisions.empty()) field.refuse(R"(`precisions` is empty; remove it, or list "f32")");
}

double read_tolerance(const TomlField& field) {
  const double tolerance = field.number();
  if (tolerance < 0 || tolerance >= 1) {
    field.refuse("`tolerance` is a relative error: give 0 for exact, or a value below 1");
  }
  return tolerance;
}

// All but what needs the names of the other arguments.
Argument declare_argument(const TomlField& field, const Task& task) {
  field.allow_keys({"name", "role", "type", "shape", "range", "tolerance"});
  Argument argument{field.get("name", "\"x\"").text()};
  if (!is_identifier(argument.name) || is_one_of(argument.name, kReservedNames)) {
    field.refuse(fmt::format("`{}` is reserved or no C identifier; rename the argument",
                             shorten(argument.name, 60)));
  }
  for (const Argument& earlier : task.arguments) {
    if (earlier.name != argument.name) continue;
    field.refuse(fmt::format("two arguments are named `{}`; rename one", argument.name));
  }
  argument.type = field.get("type", "\"real\"").choice(kTypeNames);
  if (field.find("shape")) {
    argument.role = field.get("role", R"("in", "out" or "inout")").choice(kRoleNames);
  } else if (const auto role = field.find("role"); role && role->choice(kRoleNames) != Role::in) {
    role->refuse(fmt::format("`{}` is written, so it needs a shape; for one value add shape = [1]",
                             argument.name));
  }
  return argument;
}

Interval<double> read_float_interval(const TomlField& field) {
  const auto [low, high] = field.ends();
  if (low.number() > high.number())
    field.refuse("the lowest value is above the highest; swap them");
  return {low.number(), high.number()};
}

void complete_argument(const TomlField& field, const std::vector<std::string>& sizes,
                       Argument& argument) {
  if (const auto shape = field.find("shape")) {
    for (const TomlField& extent : shape->items(R"(["rows", "cols"])")) {
      argument.shape.push_back(extent.expression(sizes));
    }
  }
  if (const auto range = field.find("range")) {
    if (!argument.is_read()) range->refuse("`range` is for input arrays; scalars go in `domain`");
    if (is_float(argument.type)) {
      argument.float_range = read_float_interval(*range);
    } else {
      const auto [low, high] = range->ends();
      argument.integer_range = Interval<Expression>{low.expression(sizes), high.expression(sizes)};
    }
  }
  if (const auto tolerance = field.find("tolerance")) {
    argument.tolerance = read_tolerance(*tolerance);
    if (!argument.is_written() || (!is_float(argument.type) && *argument.tolerance != 0)) {
      tolerance->refuse(
          "`tolerance` is for outputs, and can only be 0 for integers; remove it here");
    }
  }
}

std::vector<std::string> scalar_names(const Task& task) {
  std::vector<std::string> names;
  for (const Argument& argument : task.arguments) {
    if (!argument.is_array()) names.push_back(argument.name);
  }
  return names;
}

std::vector<std::string> size_names(const Task& task) {
  std::vector<std::string> names;
  for (const Argument& argument : task.arguments) {
    if (!argument.is_array() && !is_float(argument.type)) names.push_back(argument.name);
  }
  return names;
}

void read_arguments(const TomlField& root, Task& task) {
  const TomlField list = root.get("args", kArgsExample);
  const auto fields = list.items(kArgsExample);
  if (fields.size() > kMaxArguments) {
    list.refuse(
        fmt::format("a task has at most {} arguments; pack some into arrays", kMaxArguments));
  }
  for (const TomlField& field : fields) task.arguments.push_back(declare_argument(field, task));
  bool has_output = false;
  for (size_t i = 0; i < fields.size(); ++i) {
    Argument& argument = task.arguments[i];
    has_output |= argument.is_written();
    if (const auto tolerance = root.find("tolerance"); tolerance && is_float(argument.type)) {
      argument.tolerance = read_tolerance(*tolerance);
    }
    complete_argument(fields[i], size_names(task), argument);
  }
  if (!has_output) list.refuse(R"(the task has no output; give an array role = "out" or "inout")");
}

int64_t read_scalar_integer(const TomlField& field, const Argument& scalar) {
  const int64_t value = field.integer();
  const auto [least, most] = limits_of(scalar.type);
  if (value < least || value > most) {
    field.refuse(fmt::format("{} does not fit `{}`, which is {}; use a wider type", value,
                             scalar.name, kTypeNames[scalar.type]));
  }
  return value;
}

void read_domain(const TomlField& domain, Task& task) {
  domain.allow_keys(scalar_names(task));
  for (const Argument& argument : task.arguments) {
    const auto field = domain.find(argument.name);
    if (!field) continue;
    if (is_float(argument.type)) {
      task.float_domain[argument.name] = read_float_interval(*field);
      continue;
    }
    const auto [low, high] = field->ends();
    const Interval<int64_t> interval{read_scalar_integer(low, argument),
                                     read_scalar_integer(high, argument)};
    if (interval.low > interval.high) {
      field->refuse("the lowest value is above the highest; swap them");
    }
    task.integer_domain[argument.name] = interval;
  }
}

Case read_timed_case(const TomlField& field, const Task& task) {
  std::vector<std::string> keys = scalar_names(task);
  keys.insert(keys.end(), {"label", "inputs"});
  for (const Argument& argument : task.arguments) {
    if (argument.is_read()) keys.push_back(argument.name);
  }
  field.allow_keys(keys);
  Case at;
  for (const Argument& argument : task.arguments) {
    if (argument.is_array()) {
      if (const auto file = field.find(argument.name)) at.files[argument.name] = file->text();
      continue;
    }
    const TomlField value = field.get(argument.name, "its value");
    if (is_float(argument.type)) {
      at.floats[argument.name] = value.number();
    } else {
      at.integers[argument.name] = read_scalar_integer(value, argument);
    }
  }
  if (const auto label = field.find("label")) at.label = label->text();
  const auto kind = field.find("inputs");
  at.input_kind = kind ? kind->one_of(task.input_kinds) : task.input_kinds.front();
  if (const auto problem = problem_with(task, at)) {
    field.refuse(fmt::format("this timed case cannot run: {}; change one or the other", *problem));
  }
  return at;
}

void read_cases(const TomlField& root, Task& task) {
  if (const auto domain = root.find("domain")) read_domain(*domain, task);
  if (const auto requirements = root.find("require")) {
    for (const TomlField& item : requirements->items(R"(["k <= n"])")) {
      task.requirements.push_back(item.expression(size_names(task)));
    }
  }
  if (const auto kinds = root.find("inputs")) {
    task.input_kinds.clear();
    for (const TomlField& item : kinds->items(R"(["normal", "sparse"])")) {
      task.input_kinds.push_back(item.text());
    }
    if (task.input_kinds.empty()) kinds->refuse("`inputs` is empty; remove it, or name a kind");
  }
  constexpr std::string_view kExample = "[{ n = 1024 }]";
  const TomlField timed = root.get("timed", kExample);
  for (const TomlField& item : timed.items(kExample)) {
    task.timed.push_back(read_timed_case(item, task));
  }
  if (task.timed.empty()) timed.refuse(fmt::format("`timed` needs a case, such as {}", kExample));
}

// One for all precisions, or a table by precision.
void read_flops_units(const TomlField& field, Task& task) {
  std::vector<std::string> names;
  for (const ElementType precision : task.precisions) {
    const std::string& name = names.emplace_back(kTypeNames[precision]);
    if (const auto unit = field.is_table() ? field.find(name) : field)
      task.flops_units[precision] = unit->choice(kFlopsUnitNames);
  }
  if (field.is_table()) field.allow_keys(names);
}

void read_costs(const TomlField& root, Task& task) {
  std::vector<std::string> names = size_names(task);
  if (const auto flops = root.find("flops")) task.flops = flops->expression(names);
  if (const auto unit = root.find("flops_unit")) read_flops_units(*unit, task);
  names.emplace_back(kRealBytesName);
  if (const auto bytes = root.find("bytes")) task.bytes = bytes->expression(names);
}

void read_permissions(const TomlField& root, Task& task) {
  if (const auto libraries = root.find("libraries")) {
    std::vector<std::string> known;
    known.reserve(kVendorLibraries.size());
    for (const VendorLibrary& library : kVendorLibraries) known.emplace_back(library.name);
    for (const TomlField& item : libraries->items(R"(["cublas"])")) {
      if (task.target != Target::cuda) item.refuse("`libraries` is for CUDA tasks; remove it");
      task.libraries.push_back(item.one_of(known));
    }
  }
  if (const auto field = root.find("allow_prepare")) task.allow_prepare = field->boolean();
  if (const auto field = root.find("host_in_loop")) task.host_in_loop = field->boolean();
}

void read_reference_name(const TomlField& field, Task& task) {
  task.reference_file = field.text();
  const std::string extension = fs::path(task.reference_file).extension();
  if (!is_one_of(extension, std::array{".cpp", ".c", ".cu", ".f90", ".py"})) {
    field.refuse("`reference` must name a .cpp, .c, .cu, .f90 or .py file");
  }
  if (extension == ".cu" && task.target != Target::cuda) {
    field.refuse(R"(a .cu reference needs target = "cuda")");
  }
}

void read_reference_precision(const TomlField& field, Task& task) {
  task.reference_has_f64 = field.one_of({"f64", "own"}) == "f64";
  if (task.reference_has_f64) return;
  if (task.precisions.size() > 1) {
    field.refuse("a reference of its own precision serves one; keep one of `precisions`");
  }
  for (const Argument& argument : task.arguments) {
    if (!argument.is_written() || !is_float(argument.type) || argument.tolerance) continue;
    field.refuse(
        fmt::format("without an f64 answer the tolerance of `{}` cannot be calibrated; state a "
                    "relative error, such as tolerance = 1e-5",
                    argument.name));
  }
}

// gfortran has no 16-bit reals, and changes the width of all its reals or of none.
void check_fortran_types(const TomlField& field, const Task& task) {
  for (const Argument& argument : task.arguments) {
    if (!is_float(argument.type)) continue;
    if (task.reference_has_f64 && argument.type != ElementType::real) {
      field.refuse(fmt::format(
          R"(a Fortran reference is built with all its reals at one width, but `{}` is {}; give it )"
          R"(type = "real", or set reference_precision = "own")",
          argument.name, kTypeNames[argument.type]));
    }
    if (!task.reference_has_f64 && is_16_bit(resolve(argument.type, task.precisions.front()))) {
      field.refuse(fmt::format("Fortran has no 16-bit real for `{}`; use f32", argument.name));
    }
  }
}

void read_also_bench(const TomlField& field, Task& task) {
  for (const TomlField& item : field.items(R"(["direct.cu"])")) {
    const fs::path name = task.also_bench.emplace_back(item.text());
    if (name.has_parent_path() || name.extension() != task.kernel_extension()) {
      item.refuse(fmt::format("`also_bench` names {} files in the task's own folder",
                              task.kernel_extension()));
    }
  }
}

void read_subject(const TomlField& root, Task& task) {
  const TomlField name = root.get("name", "\"my_task\"");
  task.name = name.text();
  if (trim(task.name).empty() || first_line(printable(task.name)) != task.name) {
    name.refuse("`name` must be one line of text, such as \"my_task\"");
  }
  task.description = trim(root.get("description", "\"what it computes\"").text());
  if (const auto target = root.find("target")) task.target = target->choice(kTargetNames);
}

Task read_kernel_task(const TomlField& root) {
  root.allow_keys({"format",       "kind",
                   "name",         "description",
                   "target",       "precisions",
                   "args",         "domain",
                   "require",      "timed",
                   "inputs",       "tolerance",
                   "reference",    "reference_precision",
                   "libraries",    "allow_prepare",
                   "host_in_loop", "bytes",
                   "flops",        "flops_unit",
                   "also_bench"});
  Task task;
  read_subject(root, task);
  if (const auto precisions = root.find("precisions")) read_precisions(*precisions, task);
  if (const auto reference = root.find("reference")) read_reference_name(*reference, task);
  read_arguments(root, task);
  if (const auto precision = root.find("reference_precision"))
    read_reference_precision(*precision, task);
  if (task.reference_file.ends_with(".f90")) check_fortran_types(*root.find("reference"), task);
  read_permissions(root, task);
  read_costs(root, task);
  read_cases(root, task);
  if (const auto kernels = root.find("also_bench")) read_also_bench(*kernels, task);
  return task;
}

}  // namespace

Task parse_task_toml(std::string_view text, const std::string& shown_path) {
  const toml::table table = TomlField::parse(text, shown_path);
  const TomlField root(table, shown_path, "the task");
  check_version(root);
  const auto kind = root.find("kind");
  if (!kind || kind->one_of({"kernel", "project"}) == "kernel") return read_kernel_task(root);
  Task task = parse_project_toml(root);
  read_subject(root, task);
  return task;
}

}  // namespace hone
