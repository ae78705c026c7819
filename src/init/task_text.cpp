#include "init/task_text.h"

#include <fmt/format.h>

#include "init/wrappers.h"
#include "util/json.h"
#include "util/text.h"

namespace hone {
namespace {

// The caps of a calibrated tolerance.
constexpr double kToleranceOfF32 = 1e-4;
constexpr double kToleranceOfF64 = 1e-10;

std::string number_or_text(const std::string& text) {
  const auto whole = parse_integer(text);
  return whole                                        ? std::to_string(*whole)
         : parse_number(text) && !is_identifier(text) ? text
                                                      : toml_string(text);
}

std::string list_of(const std::vector<std::string>& items) {
  std::vector<std::string> values;
  values.reserve(items.size());
  for (const std::string& item : items) values.push_back(number_or_text(item));
  return "[" + join(values, ", ") + "]";
}

std::string argument_line(const Parameter& parameter, const Routine& routine) {
  const std::string type = fmt::format("type = \"{}\"", kTypeNames[task_type(parameter, routine)]);
  std::string fields = type;
  if (parameter.is_array()) {
    fields = fmt::format("role = \"{}\", {}, shape = {}", kRoleNames[parameter.role], type,
                         list_of(parameter.shape));
    if (!parameter.range.empty()) fields += ", range = " + list_of(parameter.range);
  }
  return fmt::format("  {{ name = {}, {} }},\n", toml_string(parameter.name), fields);
}

std::string description_of(const Routine& routine) {
  std::string text = fmt::format("What `{}` of {} computes.", routine.name, routine.file_name);
  if (routine.kind == SourceKind::fortran) {
    text +=
        " The reference is Fortran, whose arrays are column-major and start at 1: its a(n,m) "
        "has the shape [m][n] here, and a(i,j) is a[(j-1)*n + (i-1)].";
  }
  std::vector<std::string> globals;
  for (const Parameter& parameter : routine.parameters) {
    if (parameter.is_global()) globals.push_back(parameter.name);
    if (parameter.passing == Passing::result)
      text += fmt::format(" What it returns goes to `{}`.", parameter.name);
  }
  if (!globals.empty())
    text += " These were globals, and are now arguments: " + join(globals, ", ") + ".";
  return text;
}

std::string cases_of(const Routine& routine, const Hints& hints) {
  std::vector<std::string> domain;
  std::vector<std::string> timed;
  for (const Parameter& one : arguments_of(routine)) {
    if (one.is_array()) {
      if (!one.value.empty()) timed.push_back(one.name + " = " + toml_string(data_file_of(one)));
      continue;
    }
    if (!one.range.empty()) domain.push_back(one.name + " = " + list_of(one.range));
    timed.push_back(one.name + " = " + number_or_text(one.value.empty() ? kOpen : one.value));
  }
  std::string text = domain.empty() ? "" : "domain = { " + join(domain, ", ") + " }\n";
  if (!hints.requirements.empty()) text += "require = " + list_of(hints.requirements) + "\n";
  return text + (timed.empty() ? "timed = [{}]\n" : "timed = [{ " + join(timed, ", ") + " }]\n");
}

}  // namespace

std::string toml_string(std::string_view text) { return to_line(Json(printable(text))); }

std::string comment_line(std::string_view mark, std::string_view text) {
  const std::string valid = Json::parse(toml_string(text)).get<std::string>();
  return fmt::format("{} {}\n", mark, replace_all(replace_all(valid, "\n", " "), "\\", "/"));
}

std::string reference_file_of(const Routine& routine) {
  constexpr EnumNames<SourceKind, 4> kExtensions{{".c", ".cpp", ".cu", ".f90"}};
  return "reference" + std::string(kExtensions[routine.kind]);
}

std::string data_file_of(const Parameter& array) { return "data/" + array.name + ".npy"; }

std::string task_toml(const Routine& routine, const Hints& hints, const std::string& name,
                      Target target) {
  std::string text;
  for (const std::string& question : open_questions(routine))
    text += fmt::format("{}{}\n", kQuestionMark, question);
  const ElementType real = real_type_of(routine).value_or(ElementType::f32);
  text += fmt::format("name = {}\ndescription = {}\ntarget = \"{}\"\nprecisions = [\"{}\"]\n",
                      toml_string(name), toml_string(description_of(routine)), kTargetNames[target],
                      kTypeNames[real]);
  if (routine.kind == SourceKind::cuda)
    text += "# The start is its own reference, so a mistake in it is a mistake in the answer.\n";
  text += fmt::format("reference = \"{}\"\n", reference_file_of(routine));
  if (routine.keeps_precision) text += "reference_precision = \"own\"\n";
  if (routine.keeps_precision || hints.tolerance) {
    text += fmt::format(
        "tolerance = {}\n",
        hints.tolerance.value_or(real == ElementType::f64 ? kToleranceOfF64 : kToleranceOfF32));
  }
  if (routine.needs_host) text += "host_in_loop = true\n";
  if (!routine.libraries.empty()) text += "libraries = " + list_of(routine.libraries) + "\n";
  text += "args = [\n";
  for (const Parameter& parameter : arguments_of(routine))
    text += argument_line(parameter, routine);
  text += "]\n" + cases_of(routine, hints);
  if (!hints.flops.empty()) text += "flops = " + toml_string(hints.flops) + "\n";
  return text;
}

}  // namespace hone
