#include <fmt/format.h>

#include "init/wrappers.h"
#include "util/text.h"

namespace hone {
namespace {

struct Call {
  std::vector<std::string> parameters;
  std::vector<std::string> arguments;
  std::string before;
  std::string result;
  std::string after;
};

// Under its own name it would hide the global, or the routine.
std::string local_name(const Parameter& parameter, const Routine& routine) {
  const bool hides = parameter.is_global() || parameter.name == routine.name;
  return parameter.name + (hides ? "_given" : "");
}

std::string element_count(const Parameter& parameter) {
  return "size_t(" + join(parameter.shape, ") * (") + ")";
}

void pass_global(const Parameter& parameter, const std::string& name, const std::string& stream,
                 Call& call) {
  const std::string& global = parameter.own_name;
  const bool is_read = parameter.role != Role::out;
  if (parameter.passing == Passing::device_global) {
    const std::string rest =
        fmt::format("sizeof {}, 0, cudaMemcpyDeviceToDevice, {}", global, stream);
    if (is_read)
      call.before += fmt::format("  cudaMemcpyToSymbolAsync({}, {}, {});\n", global, name, rest);
    if (parameter.is_written())
      call.after += fmt::format("  cudaMemcpyFromSymbolAsync({}, {}, {});\n", name, global, rest);
  } else if (!parameter.is_array()) {
    call.before += fmt::format("  {} = {};\n", global, name);
  } else if (parameter.passing == Passing::global_pointer) {
    call.before += fmt::format("  {0} = (__typeof__({0})){1};\n", global, name);
  } else {
    if (is_read)
      call.before += fmt::format("  __builtin_memcpy(&{0}, {1}, sizeof {0});\n", global, name);
    if (parameter.is_written())
      call.after += fmt::format("  __builtin_memcpy({1}, &{0}, sizeof {0});\n", global, name);
  }
}

void pass(const Parameter& parameter, const Routine& routine, const std::string& stream,
          Call& call) {
  const std::string name = local_name(parameter, routine);
  if (parameter.is_global()) return pass_global(parameter, name, stream, call);
  if (parameter.passing == Passing::stream) call.arguments.push_back(stream);
  if (parameter.passing == Passing::result) call.result = "*" + name + " = ";
  if (parameter.passing == Passing::one_element) call.arguments.push_back("*" + name);
  if (parameter.passing == Passing::container) {
    call.before += fmt::format("  std::vector<{0}> {1}_vector({1}, {1} + {2});\n", parameter.detail,
                               name, element_count(parameter));
    call.arguments.push_back(name + "_vector");
    if (!parameter.is_written()) return;
    call.after +=
        fmt::format("  for (size_t at_ = 0; at_ < {1}; ++at_) {0}[at_] = {0}_vector.at(at_);\n",
                    name, element_count(parameter));
  }
  if (parameter.passing != Passing::directly) return;
  call.arguments.push_back(parameter.is_array() ? "(" + parameter.detail + ")" + name : name);
}

}  // namespace

ElementType task_type(const Parameter& parameter, const Routine& routine) {
  // In Fortran every real changes its kind with the precision.
  const bool follows =
      routine.kind == SourceKind::fortran && is_float(parameter.type) && !routine.keeps_precision;
  return follows || parameter.type == real_type_of(routine) ? ElementType::real : parameter.type;
}

std::string c_wrapper(const Routine& routine, Entry entry) {
  const bool has_stream = entry == Entry::run && routine.kind == SourceKind::cuda;
  Call call;
  for (const Parameter& parameter : routine.parameters) {
    pass(parameter, routine, has_stream ? "stream" : "cudaStreamPerThread", call);
    if (parameter.passing == Passing::stream) continue;
    call.parameters.push_back(fmt::format("{}{}{} {}", parameter.role == Role::in ? "const " : "",
                                          cpp_name(task_type(parameter, routine)),
                                          parameter.is_array() ? "*" : "",
                                          local_name(parameter, routine)));
  }
  if (entry == Entry::run) call.parameters.emplace_back("void* workspace");
  if (has_stream) call.parameters.emplace_back("cudaStream_t stream");
  const bool is_c = routine.kind == SourceKind::c && entry == Entry::reference;
  return fmt::format("{}void {}({}) {{\n{}  {}{}({});\n{}}}\n", is_c ? "" : "extern \"C\" ",
                     entry == Entry::run ? "run" : "reference", join(call.parameters, ", "),
                     call.before, call.result, routine.callee, join(call.arguments, ", "),
                     call.after);
}

}  // namespace hone
