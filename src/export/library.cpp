#include "export/library.h"

#include <fmt/format.h>

#include "compile/flags.h"
#include "export/domain.h"
#include "export/isolation.h"
#include "export/writing.h"
#include "task/outline.h"
#include "util/embedded.h"
#include "util/text.h"

namespace hone {
namespace {

std::string refusal_checks(const Task& task, ElementType precision) {
  std::string checks;
  for (const DomainRule& rule : domain_rules(task, precision)) {
    checks += fmt::format("  if (!({}))\n    return {};\n", rule.condition,
                          as_literal("outside the checked domain, which needs " + rule.text));
  }
  return checks;
}

// What the templates of the declarations and the definitions share.
Fields function_fields(const Exportable& what, const BestKernel& kernel) {
  std::map<std::string, std::vector<std::string>> lists;
  std::string alignment_checks;
  for (const Argument& argument : what.task.arguments) {
    const std::string& name = argument.name;
    const ElementType type = resolve(argument.type, kernel.precision);
    const std::string spelled = c_type(type, what.task.target);
    lists["arguments"].push_back(name);
    if (argument.is_array()) {
      lists["parameters"].push_back(
          fmt::format("{}{}* {}", argument.is_written() ? "" : "const ", spelled, name));
      alignment_checks += fmt::format(
          "  if (!hone_export::is_aligned({0})) return \"{0} is not aligned to 256 bytes\";\n",
          name);
      continue;
    }
    lists["parameters"].push_back(fmt::format("{} {}", spelled, name));
    lists["scalar_parameters"].push_back(lists["parameters"].back());
    lists["scalars"].push_back(name);
    lists["wide_parameters"].push_back((is_float(type) ? "double " : "int64_t ") + name);
    lists["wide_scalars"].push_back(is_16_bit(type) ? "static_cast<float>(" + name + ")" : name);
  }
  lists["parameters"].emplace_back(what.is_cuda() ? "void* workspace, cudaStream_t stream"
                                                  : "void* workspace");
  lists["arguments"].emplace_back(what.is_cuda() ? "workspace, stream" : "workspace");
  const std::string function = function_of(what, kernel);
  Fields fields = {{"function", function},
                   {"space", "hone_kernel_" + function},
                   {"domain_checks", refusal_checks(what.task, kernel.precision)},
                   {"alignment_checks", alignment_checks}};
  for (const char* list : {"arguments", "parameters", "scalar_parameters", "scalars",
                           "wide_parameters", "wide_scalars"}) {
    fields[list] = join(lists[list], ", ");
  }
  return fields;
}

// The functions after the kernel use these names, whatever the kernel means by them.
std::string undefinitions(const Exportable& what, const BestKernel& kernel) {
  std::set<std::string> names = {"workspace", "stream", function_of(what, kernel)};
  for (const Argument& argument : what.task.arguments) names.insert(argument.name);
  std::string text;
  for (const Declaration& declaration : outline(kernel.source)) {
    if (declaration.kind == Declaration::Kind::macro && names.erase(declaration.names.front()) > 0)
      text += "#undef " + declaration.names.front() + "\n";
  }
  return text;
}

bool needs_16_bit_types(const Exportable& what) {
  return std::any_of(what.kernels.begin(), what.kernels.end(), [&](const BestKernel& kernel) {
    return uses_16_bit_types(what.task, kernel.precision);
  });
}

std::string cmake_file(const Exportable& what) {
  std::string sources;
  for (const BestKernel& kernel : what.kernels) {
    sources += fill("source.cmake.in", {{"name", what.name},
                                        {"file", source_name(what, kernel)},
                                        {"flags", join(compile_flags(what, kernel), ";")}});
  }
  std::string libraries;
  for (const std::string& library : linked_libraries(what)) {
    libraries += library == "cudnn"  ? " cudnn"
                 : library == "cuda" ? " CUDA::cuda_driver"
                                     : " CUDA::" + library;
  }
  return fill(what.is_cuda() ? "cuda.cmake.in" : "cpu.cmake.in",
              {{"name", what.name},
               {"architecture", what.architecture},
               {"sources", sources},
               {"libraries", libraries}});
}

std::string compile_line(const Exportable& what, const BestKernel& kernel) {
  const std::string compiler =
      what.is_cuda() ? fmt::format("nvcc -gencode=arch=compute_{0},code=sm_{0}",
                                   what.architecture.empty() ? "XX" : what.architecture)
                     : "g++";
  std::string line = fmt::format("// {} {} -c {}\n", compiler,
                                 join(compile_flags(what, kernel), " "), source_name(what, kernel));
  if (!kernel.link_flags.empty()) line += "// Link with " + join(kernel.link_flags, " ") + "\n";
  return line;
}

}  // namespace

ExportedFiles library_files(const Exportable& what) {
  ExportedFiles files = {{what.name + ".h", library_header(what)},
                         {what.name + ".cmake", cmake_file(what)}};
  for (const BestKernel& kernel : what.kernels) {
    files[source_name(what, kernel)] =
        fmt::format("{}#include \"{}.h\"\n\n{}", compile_line(what, kernel), what.name,
                    library_source(what, kernel));
  }
  return files;
}

std::string function_of(const Exportable& what, const BestKernel& kernel) {
  if (what.task.precisions.size() == 1) return what.name;
  return fmt::format("{}_{}", what.name, kTypeNames[kernel.precision]);
}

std::string source_name(const Exportable& what, const BestKernel& kernel) {
  return function_of(what, kernel) + what.task.kernel_extension();
}

std::string c_type(ElementType type, Target target) {
  if (target == Target::cpu || !is_16_bit(type)) return std::string(cpp_name(type));
  return type == ElementType::f16 ? "__half" : "__nv_bfloat16";
}

std::string library_header(const Exportable& what) {
  std::string includes = what.is_cuda() ? "#include <cuda_runtime_api.h>\n" : "";
  if (needs_16_bit_types(what)) {
    includes += what.is_cuda() ? "#include <cuda_bf16.h>\n#include <cuda_fp16.h>\n"
                               : "\n" + embedded_file("runtime/hone/types.h");
  }
  std::string declarations;
  for (const BestKernel& kernel : what.kernels) {
    Fields fields = function_fields(what, kernel);
    for (const char* list : {"scalar_parameters", "wide_parameters"}) {
      if (fields[list].empty()) fields[list] = "void";
    }
    declarations += fill("declarations.h.in", fields) + "\n";
    if (what.task.allow_prepare) declarations += fill("preparation.h.in", fields) + "\n";
  }
  return fill("header.h.in", {{"introduction", as_comment(introduction(what), "//")},
                              {"name", what.name},
                              {"includes", includes},
                              {"declarations", declarations}});
}

std::string library_source(const Exportable& what, const BestKernel& kernel) {
  Fields fields = function_fields(what, kernel);
  const std::string& space = fields["space"];
  fields["support"] = fill("arithmetic.h") + fill("guards.h");
  if (uses_16_bit_types(what.task, kernel.precision))
    fields["support"] += embedded_file("runtime/hone/types.h");
  fields["real"] = c_type(kernel.precision, what.task.target);
  fields["kernel"] = isolated(kernel.source, space, what.task.target) + undefinitions(what, kernel);
  fields["preparation"] = what.task.allow_prepare ? "\n" + fill("preparation.cpp.in", fields) : "";
  return fill("source.cpp.in", fields);
}

std::vector<std::string> compile_flags(const Exportable& what, const BestKernel& kernel) {
  constexpr int kFirstWithCpp20 = 12;
  CudaToolkit toolkit;
  toolkit.major = what.is_cpp17 ? kFirstWithCpp20 - 1 : kFirstWithCpp20;
  auto flags = what.is_cuda() ? nvcc_flags(toolkit, "") : host_flags(Language::cpp);
  // With a default stream for each thread, the 0 that a caller passes would name another stream.
  std::erase_if(flags, [](const std::string& flag) {
    return flag == "-shared" || flag.starts_with("-gencode") ||
           flag.starts_with("--default-stream");
  });
  flags.insert(flags.end(), kernel.flags.begin(), kernel.flags.end());
  return flags;
}

std::vector<std::string> linked_libraries(const Exportable& what) {
  std::set<std::string> names;
  for (const BestKernel& kernel : what.kernels) {
    for (const std::string& flag : kernel.link_flags) names.insert(flag.substr(2));
  }
  return {names.begin(), names.end()};
}

std::string introduction(const Exportable& what) {
  return fmt::format("Exported by hone from the task \"{}\".\n{}\n\n{}\n{}{}", what.task.name,
                     what.task.description, what.evidence, describe_domain(what.task),
                     what.task.host_in_loop ? "It may wait for the device.\n" : "");
}

}  // namespace hone
