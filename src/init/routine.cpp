#include "init/routine.h"

#include <fmt/format.h>

#include "init/words.h"
#include "util/text.h"

namespace hone {

std::optional<SourceKind> source_kind_of(const fs::path& file) {
  const std::string extension = lower_case(file.extension().string());
  if (file.extension() == ".c") return SourceKind::c;
  if (is_among(extension, ".cpp .cc .cxx .c++ .c .hpp .hh .h")) return SourceKind::cpp;
  if (is_among(extension, ".cu .cuh")) return SourceKind::cuda;
  if (is_among(extension, ".f90 .f95 .f03 .f08 .f .for .ftn .f77")) return SourceKind::fortran;
  return std::nullopt;
}

std::string argument_name(std::string_view own_name) {
  constexpr std::string_view kTaken =
      "workspace stream real real_bytes label inputs slots run reference int float double long "
      "short char bool const new delete default class case if else for while do auto true false "
      "void signed unsigned template operator this switch return static struct union enum break "
      "continue public private try catch throw and or not xor export register friend";
  return std::string(own_name) + (is_among(own_name, kTaken) ? "_" : "");
}

std::optional<ElementType> real_type_of(const Routine& routine) {
  std::optional<ElementType> type;
  int best_rank = 0;
  for (const Parameter& parameter : routine.parameters) {
    const int rank = parameter.is_written() ? 3 : parameter.is_array() ? 2 : 1;
    const bool is_plain = parameter.type == ElementType::f32 || parameter.type == ElementType::f64;
    if (!is_plain || rank <= best_rank) continue;
    type = parameter.type;
    best_rank = rank;
  }
  return type;
}

std::vector<Parameter> arguments_of(const Routine& routine) {
  std::vector<Parameter> arguments = routine.parameters;
  std::erase_if(arguments, [](const Parameter& one) { return one.passing == Passing::stream; });
  return arguments;
}

std::string define_lines(const std::vector<std::string>& definitions) {
  std::string lines;
  for (const std::string& definition : definitions) {
    const size_t equals = definition.find('=');
    const std::string name = definition.substr(0, equals);
    if (!is_identifier(name.substr(0, name.find('('))) || contains(definition, "\n"))
      throw UsageError(fmt::format("-D takes NAME or NAME=VALUE, not `{}`", definition));
    lines += fmt::format("#define {} {}\n", name,
                         equals == std::string::npos ? "1" : definition.substr(equals + 1));
  }
  return lines;
}

}  // namespace hone
