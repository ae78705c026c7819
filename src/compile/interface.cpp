#include "compile/interface.h"

#include <fmt/format.h>

#include "util/text.h"

namespace hone {
namespace {

constexpr std::string_view kExport = "__attribute__((visibility(\"default\")))";

struct Parameter {
  std::string type;
  std::string name;
  std::string_view passed_as = {};  // for a scalar, what its slot points to
};

Parameter scalar_parameter(const Argument& argument) {
  return {std::string(cpp_name(argument.type)), argument.name,
          is_float(argument.type) ? "double" : "int64_t"};
}

Parameter array_parameter(const Argument& argument, std::string_view qualifier,
                          std::string_view prefix = "") {
  return {fmt::format("{}{}*", qualifier, cpp_name(argument.type)),
          std::string(prefix) + argument.name};
}

void append_check_parameters(const Task& task, std::vector<Parameter>& parameters) {
  for (const Argument& argument : task.arguments) {
    if (argument.is_written())
      parameters.push_back(array_parameter(argument, "const ", "expected_"));
  }
  for (const Argument& argument : task.arguments) {
    if (argument.role != Role::inout) continue;
    parameters.push_back(array_parameter(argument, "const ", "initial_"));
  }
  parameters.push_back({"double", "hone_epsilon", "double"});
}

std::vector<Parameter> parameters_of(const Task& task, Function function) {
  std::vector<Parameter> parameters;
  for (const Argument& argument : task.arguments) {
    if (!argument.is_array()) {
      parameters.push_back(scalar_parameter(argument));
    } else if (function == Function::inputs) {
      if (argument.is_read()) parameters.push_back(array_parameter(argument, ""));
    } else {
      const bool writable = argument.is_written() && function != Function::check;
      parameters.push_back(array_parameter(argument, writable ? "" : "const "));
    }
  }
  if (function == Function::run) {
    parameters.push_back({"void*", "workspace"});
    if (task.target == Target::cuda) parameters.push_back({"cudaStream_t", "stream"});
  } else if (function == Function::inputs) {
    parameters.push_back({"uint64_t", "hone_seed", "int64_t"});
    parameters.push_back({"const char*", "hone_kind"});
  } else if (function == Function::check) {
    append_check_parameters(task, parameters);
  }
  return parameters;
}

enum class Keep { all, scalars };

// Applies `write(parameter, slot)` to the kept parameters, and joins the results.
template <typename Write>
std::string list_of(const std::vector<Parameter>& parameters, Keep keep, const Write& write) {
  std::vector<std::string> parts;
  for (size_t slot = 0; slot < parameters.size(); ++slot) {
    if (keep == Keep::all || !parameters[slot].passed_as.empty()) {
      parts.push_back(write(parameters[slot], slot));
    }
  }
  return join(parts, ", ");
}

std::string declared(const Task& task, Function function, Keep keep = Keep::all) {
  return list_of(parameters_of(task, function), keep, [](const Parameter& parameter, size_t) {
    return parameter.type + " " + parameter.name;
  });
}

std::string unpacked(const Task& task, Function function, Keep keep = Keep::all) {
  return list_of(parameters_of(task, function), keep, [](const Parameter& parameter, size_t slot) {
    return parameter.passed_as.empty() ? fmt::format("({})slots[{}]", parameter.type, slot)
                                       : fmt::format("({})*(const {}*)slots[{}]", parameter.type,
                                                     parameter.passed_as, slot);
  });
}

std::string wrapper(std::string_view symbol, std::string_view call, Language language) {
  // A failed launch reports nothing by itself.
  constexpr std::string_view kCudaBody =
      "cudaGetLastError(); {}; const cudaError_t error = cudaGetLastError(); "
      "return error == cudaSuccess ? 0 : cudaGetErrorString(error);";
  const std::string body = language == Language::cuda ? fmt::format(kCudaBody, call)
                                                      : fmt::format("{}; return 0;", call);
  return fmt::format("extern \"C\" {} const char* {}(void* const* slots) {{ (void)slots; {} }}\n",
                     kExport, symbol, body);
}

std::string optional_functions(const Task& task, Language language, Preparation preparation) {
  std::string text = fmt::format(
      "{} __attribute__((weak));\n"
      "extern \"C\" {} size_t {}(void* const* slots) {{ "
      "return workspace_bytes ? workspace_bytes({}) : 0; }}\n",
      workspace_declaration(task), kExport, kWorkspaceSymbol,
      unpacked(task, Function::run, Keep::scalars));
  if (preparation == Preparation::forbidden) return text;
  return text + prepare_declaration(task) + " __attribute__((weak));\n" +
         "extern \"C\" void release() __attribute__((weak));\n" +
         wrapper(kPrepareSymbol, "if (prepare) prepare(" + unpacked(task, Function::run) + ")",
                 language) +
         wrapper(kReleaseSymbol, "if (release) release()", language);
}

}  // namespace

std::string declaration_of(const Task& task, Function function) {
  return fmt::format("extern \"C\" {} {}({})", function == Function::check ? "const char*" : "void",
                     kFunctionNames[function], declared(task, function));
}

std::string workspace_declaration(const Task& task) {
  return fmt::format("extern \"C\" size_t workspace_bytes({})",
                     declared(task, Function::run, Keep::scalars));
}

std::string prepare_declaration(const Task& task) {
  return fmt::format("extern \"C\" void prepare({})", declared(task, Function::run));
}

bool uses_16_bit_types(const Task& task, ElementType real) {
  return is_16_bit(real) ||
         std::any_of(task.arguments.begin(), task.arguments.end(),
                     [](const Argument& argument) { return is_16_bit(argument.type); });
}

std::string forced_include(const Task& task, Function function, ElementType real, Language language,
                           Preparation preparation) {
  std::string text = language == Language::c
                         ? "#include <stdbool.h>\n#include <stddef.h>\n#include <stdint.h>\n"
                         : "#include <cstddef>\n#include <cstdint>\n";
  if (language == Language::cuda) text += "#include <cuda_runtime.h>\n";
  if (uses_16_bit_types(task, real)) text += "#include <hone/types.h>\n";
  text += fmt::format("#define HONE_REAL {}\ntypedef HONE_REAL real;\n{};\n", cpp_name(real),
                      declaration_of(task, function));
  const std::string call = fmt::format("{}{}({})", function == Function::check ? "return " : "",
                                       kFunctionNames[function], unpacked(task, function));
  text += wrapper(kCallSymbol, call, language);
  if (function == Function::run) text += optional_functions(task, language, preparation);
  return language == Language::c ? replace_all(text, "extern \"C\" ", "") : text;
}

std::string reference_as_kernel(const Task& task) {
  const std::string names =
      list_of(parameters_of(task, Function::reference), Keep::all,
              [](const Parameter& parameter, size_t) { return parameter.name; });
  return fmt::format("{}\n{} {{\n  reference({});\n}}\n", task.files.at(task.reference_file),
                     declaration_of(task, Function::run), names);
}

}  // namespace hone
