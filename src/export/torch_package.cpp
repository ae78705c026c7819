#include "export/torch_package.h"

#include <fmt/format.h>

#include "export/formula.h"
#include "export/library.h"
#include "export/names.h"
#include "export/operator_source.h"
#include "export/rewriting.h"
#include "export/signature.h"
#include "export/writing.h"
#include "util/text.h"

namespace hone {
namespace {

// The line of a launch that names no stream. With a template's commas, it may miss one.
std::optional<size_t> launch_without_stream(const std::string& source) {
  const Rewriter code(source, Rewriter::Macros::words);
  const size_t count = code.tokens().size();
  for (size_t open = code.find(0, {"<<<"}); open < count; open = code.find(open + 1, {"<<<"})) {
    int commas = 0;
    for (size_t i = open; i < count && code.word(i) != ">>>"; ++i) {
      if (code.word(i) == "(" || code.word(i) == "{") i = closing_bracket(code.tokens(), i);
      commas += code.word(i) == "," ? 1 : 0;
    }
    if (commas < 3) return code.tokens()[open].line;
  }
  return std::nullopt;
}

void refuse_ignored_stream(const Exportable& what) {
  constexpr std::string_view kCure =
      "so it would race with PyTorch's work on another stream. Pass `stream` to every launch and "
      "copy, or export it --as cuda";
  if (what.uses_stream == false)
    throw UsageError(fmt::format("the kernel ignores its `stream` argument, {}", kCure));
  if (what.uses_stream || !what.is_cuda()) return;
  for (const BestKernel& kernel : what.kernels) {
    if (const auto line = launch_without_stream(kernel.source)) {
      throw UsageError(fmt::format("the launch `{}` names no stream, {}",
                                   shorten(trim(split_lines(kernel.source).at(*line - 1)), 100),
                                   kCure));
    }
  }
}

// The body of the fake implementation, which only has to give the outputs' shapes and types.
std::string fake_body(const Task& task, const Signature& signature) {
  std::set<std::string> needed;
  std::vector<std::string> results;
  for (const Argument* output : signature.outputs) {
    std::vector<std::string> extents;
    for (const Expression& extent : output->shape) {
      extents.push_back(formula(extent.text(), Dialect::python));
      needed.merge(extent.names());
    }
    const bool is_real = output->type == ElementType::real;
    const std::string type =
        is_real && signature.typed_by != nullptr ? python_name(signature.typed_by->name) + ".dtype"
        : is_real && signature.takes_dtype
            ? "dtype"
            : fmt::format("torch.{}", torch_type(resolve(output->type, task.precisions.front())));
    const std::string device = signature.tensors.empty()
                                   ? as_literal(kTargetNames[task.target])
                                   : python_name(signature.tensors.front()->name) + ".device";
    results.push_back(
        fmt::format("torch.empty([{}], dtype={}, device={})", join(extents, ", "), type, device));
  }
  std::string body = results.size() > 1 ? fmt::format("    return (\n        {},\n    )",
                                                      join(results, ",\n        "))
                                        : "    return" + (results.empty() ? "" : " " + results[0]);
  for (size_t i = signature.inferred.size(); i-- > 0;) {
    const InferredSize& size = signature.inferred[i];
    if (!needed.contains(size.scalar->name)) continue;
    needed.merge(size.array->shape[size.axis].names());
    const std::string extent =
        fmt::format("{}.shape[{}]", python_name(size.array->name), size.axis);
    body.insert(
        0, fmt::format("    {} = {}\n", python_name(size.scalar->name),
                       replace_all(formula(size.solution, Dialect::python), kExtentName, extent)));
  }
  return body;
}

std::string python_module(const Exportable& what) {
  const Signature signature = signature_of(what.task);
  std::vector<std::string> parameters;
  std::vector<std::string> arguments;
  for (const Argument* tensor : signature.tensors) {
    arguments.push_back(python_name(tensor->name));
    parameters.push_back(arguments.back() + ": torch.Tensor");
  }
  for (const Argument* scalar : signature.scalars) {
    const std::string value = default_of(what.task, *scalar);
    const char* integer = scalar->type == ElementType::boolean ? "bool" : "int";
    arguments.push_back(python_name(scalar->name));
    parameters.push_back(fmt::format("{}: {}{}{}", arguments.back(),
                                     is_float(scalar->type) ? "float" : integer,
                                     value.empty() ? "" : " = ", value));
  }
  if (signature.takes_dtype) {
    arguments.emplace_back("dtype=dtype");
    parameters.emplace_back("*, dtype: torch.dtype");
  }
  const std::vector<std::string> results(signature.outputs.size(), "torch.Tensor");
  return fill("operator.py.in",
              {{"introduction", as_comment(introduction(what), "#")},
               {"name", what.name},
               {"parameters", join(parameters, ", ")},
               {"arguments", join(arguments, ", ")},
               {"result_type", results.empty()       ? "None"
                               : results.size() == 1 ? results[0]
                                                     : "tuple[" + join(results, ", ") + "]"},
               {"fake_body", fake_body(what.task, signature)}});
}

}  // namespace

ExportedFiles torch_package(const Exportable& what) {
  refuse_ignored_stream(what);
  ExportedFiles files;
  for (auto& [name, text] : library_files(what)) {
    if (!name.ends_with(".cmake")) files["csrc/kernel/" + name] = std::move(text);
  }
  std::string kernels;
  for (const BestKernel& kernel : what.kernels) {
    kernels += fmt::format("    \"csrc/kernel/{}\": {},\n", source_name(what, kernel),
                           as_python_list(compile_flags(what, kernel)));
  }
  files["csrc/arithmetic.h"] = fill("arithmetic.h");
  files["csrc/call.h"] = fill("call.h");
  files["csrc/operator.cpp"] =
      fmt::format("#include \"arithmetic.h\"\n#include \"call.h\"\n#include \"kernel/{}.h\"\n\n{}",
                  what.name, operator_source(what, OperatorUse::package));
  files["python/" + what.name + "/__init__.py"] = python_module(what);
  files["MANIFEST.in"] = "graft csrc\n";
  files["pyproject.toml"] = fill("pyproject.toml.in", {{"name", what.name}});
  files["setup.py"] = fill("setup.py.in", {{"name", what.name},
                                           {"is_cuda", what.is_cuda() ? "True" : "False"},
                                           {"architecture", what.architecture},
                                           {"kernels", kernels},
                                           {"libraries", as_python_list(linked_libraries(what))}});
  return files;
}

}  // namespace hone
