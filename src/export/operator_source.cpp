#include "export/operator_source.h"

#include <fmt/format.h>

#include "export/domain.h"
#include "export/formula.h"
#include "export/library.h"
#include "export/names.h"
#include "export/signature.h"
#include "export/writing.h"
#include "util/text.h"

namespace hone {
namespace {

std::string_view scalar_type(ElementType type) {
  constexpr EnumNames<ElementType, 12> kAtenNames{
      {"real", "at::kDouble", "at::kFloat", "at::kHalf", "at::kBFloat16", "at::kChar", "at::kByte",
       "at::kInt", "at::kUInt32", "at::kLong", "at::kUInt64", "at::kBool"}};
  return kAtenNames[type];
}

// Those of the C++ function and of the operator's schema.
void add_parameters(const Exportable& what, const Signature& signature, OperatorUse use,
                    Fields& fields) {
  std::vector<std::string> parameters;
  std::vector<std::string> schema;
  for (const Argument* tensor : signature.tensors) {
    parameters.push_back("const at::Tensor& " + tensor->name);
    schema.push_back(fmt::format("Tensor{} {}",
                                 tensor->is_written() ? fmt::format("(a{}!)", schema.size()) : "",
                                 python_name(tensor->name)));
  }
  if (use == OperatorUse::submission) {
    parameters.emplace_back("at::TensorList hone_outputs");
    schema.emplace_back("Tensor(b!)[] hone_outputs");
  }
  for (const Argument* scalar : signature.scalars) {
    const bool is_bool = scalar->type == ElementType::boolean;
    const std::string value = default_of(what.task, *scalar);
    parameters.push_back((is_bool                  ? "bool "
                          : is_float(scalar->type) ? "double "
                                                   : "int64_t ") +
                         scalar->name);
    schema.push_back(fmt::format("{} {}{}{}",
                                 is_bool                  ? "bool"
                                 : is_float(scalar->type) ? "float"
                                                          : "SymInt",
                                 python_name(scalar->name), value.empty() ? "" : "=", value));
  }
  if (signature.takes_dtype) {
    parameters.emplace_back("at::ScalarType hone_dtype");
    schema.emplace_back("*, ScalarType dtype");
  }
  const size_t count = signature.outputs.size();
  fields["parameters"] = join(parameters, ", ");
  fields["schema"] = as_literal(fmt::format(
      "{}({}) -> {}", what.name, join(schema, ", "),
      count == 1 ? "Tensor" : "(" + join(std::vector<std::string>(count, "Tensor"), ", ") + ")"));
  fields["result_type"] =
      count == 0 ? "void"
      : count == 1
          ? "at::Tensor"
          : "std::tuple<" + join(std::vector<std::string>(count, "at::Tensor"), ", ") + ">";
}

std::string admissions(const Signature& signature) {
  std::string text;
  for (const Argument* tensor : signature.tensors)
    text +=
        fmt::format("  hone_call.admit(\"{0}\", {0}, {1});\n", tensor->name, tensor->shape.size());
  for (const InferredSize& size : signature.inferred) {
    text += fmt::format("  const int64_t {} = {};\n", size.scalar->name,
                        replace_all(formula(size.solution, Dialect::cpp), kExtentName,
                                    fmt::format("{}.size({})", size.array->name, size.axis)));
  }
  return text;
}

std::string binding(const Argument& array, ElementType type, const std::string& pointer) {
  std::vector<std::string> extents;
  extents.reserve(array.shape.size());
  for (const Expression& extent : array.shape)
    extents.push_back(formula(extent.text(), Dialect::cpp));
  return fmt::format(
      "    auto* const hone_data_{0} = hone_call.{1}<{2}>(\"{0}\", {3}{4}, {{{5}}});\n", array.name,
      kRoleNames[array.role], pointer, array.is_read() ? array.name + ", " : "", scalar_type(type),
      join(extents, ", "));
}

std::string branch(const Exportable& what, const BestKernel& kernel, OperatorUse use) {
  std::string bindings;
  std::string named_scalars;
  std::vector<std::string> arguments;
  std::vector<std::string> scalars;
  std::vector<std::string> wide_scalars;
  std::vector<std::string> results;
  for (const Argument& argument : what.task.arguments) {
    const ElementType type = resolve(argument.type, kernel.precision);
    const std::string spelled = c_type(type, what.task.target);
    if (argument.is_array()) {
      bindings += binding(argument, type, spelled);
      arguments.push_back("hone_data_" + argument.name);
      if (!argument.is_read())
        results.push_back(fmt::format("hone_call.result({})", results.size()));
      continue;
    }
    named_scalars += fmt::format(", \" {0}=\", {0}", argument.name);
    wide_scalars.push_back(argument.name);
    scalars.push_back(fmt::format("static_cast<{}>({})", spelled, argument.name));
    arguments.push_back(scalars.back());
  }
  arguments.emplace_back("hone_workspace");
  if (what.is_cuda()) {
    arguments.emplace_back(
        use == OperatorUse::package ? "c10::cuda::getCurrentCUDAStream().stream()" : "nullptr");
  }
  Fields fields = {{"function", function_of(what, kernel)},
                   {"dtype", std::string(scalar_type(kernel.precision))},
                   {"bindings", bindings},
                   {"named_scalars", named_scalars},
                   {"arguments", join(arguments, ", ")},
                   {"scalars", join(scalars, ", ")},
                   {"wide_scalars", join(wide_scalars, ", ")},
                   {"wait", what.is_cuda() ? "cudaDeviceSynchronize();" : ""},
                   {"results", results.empty()       ? ""
                               : results.size() == 1 ? " " + results[0]
                                                     : " {" + join(results, ", ") + "}"}};
  fields["preparation"] =
      what.task.allow_prepare ? "    " + fill("operator_preparation.cpp.in", fields) : "";
  return "  " + fill("operator_branch.cpp.in", fields);
}

}  // namespace

std::string operator_source(const Exportable& what, OperatorUse use) {
  const Signature signature = signature_of(what.task);
  const bool is_package = use == OperatorUse::package;
  Fields fields = {
      {"name", what.name},
      {"includes", is_package && what.is_cuda() ? "#include <c10/cuda/CUDAStream.h>\n" : ""},
      {"device", what.is_cuda() ? "at::kCUDA" : "at::kCPU"},
      {"outputs", is_package ? "{}" : "hone_outputs"},
      {"admissions", admissions(signature)},
      {"typed_by", signature.typed_by != nullptr ? signature.typed_by->name : "dtype"},
      {"dtype", signature.typed_by != nullptr ? signature.typed_by->name + ".scalar_type()"
                : signature.takes_dtype       ? "hone_dtype"
                                              : std::string(scalar_type(what.task.precisions[0]))}};
  add_parameters(what, signature, use, fields);
  std::vector<std::string> types;
  for (const BestKernel& kernel : what.kernels) {
    fields["branches"] += branch(what, kernel, use);
    types.emplace_back(torch_type(kernel.precision));
  }
  fields["types"] = join(types, " or ");
  fields["autograd"] = is_package ? "\n" + fill("operator_autograd.cpp.in", fields) : "";
  return fill("operator.cpp.in", fields);
}

std::string default_of(const Task& task, const Argument& scalar) {
  std::string value = only_value(task, scalar);
  if (value.empty() || scalar.type != ElementType::boolean) return value;
  return value == "0" ? "False" : "True";
}

}  // namespace hone
