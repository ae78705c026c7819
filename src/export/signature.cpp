#include "export/signature.h"

#include <fmt/format.h>

#include "export/domain.h"
#include "export/rewriting.h"
#include "util/text.h"

namespace hone {
namespace {

// For an extent that is a straight line in `unknown`, as in "2 * n" or "size - k + 1".
std::optional<std::string> solve(const Expression& extent, const std::string& unknown) {
  if (extent.text() == unknown) return std::string(kExtentName);
  if (extent.text().find_first_of("/%<>=!&|,") != std::string::npos ||
      contains_name(extent.text(), "is_pow2")) {
    return std::nullopt;
  }
  Rewriter code(extent.text(), Rewriter::Macros::whole);
  const size_t place = code.find(0, {unknown});
  if (code.find(place + 1, {unknown}) < code.tokens().size()) return std::nullopt;
  const auto at = [&](const char* value) {
    code.replace(place, value);
    return code.result();
  };
  if (extent.names().size() > 1)
    return fmt::format("({0} - ({1})) / ({2} - ({1}))", kExtentName, at("0"), at("1"));
  const auto offset = extent.evaluate({{unknown, 0}});
  const auto next = extent.evaluate({{unknown, 1}});
  if (!offset || !next || *next == *offset) return std::nullopt;
  const std::string shifted = fmt::format("{} - {}", kExtentName, *offset);
  return *next - *offset == 1 ? shifted : fmt::format("({}) / {}", shifted, *next - *offset);
}

// Of those that can be inferred now, the simplest, since a division could be by zero.
std::optional<InferredSize> next_inference(const Signature& signature,
                                           const std::map<std::string, const Argument*>& unknown) {
  std::optional<InferredSize> best;
  for (const Argument* array : signature.tensors) {
    for (size_t axis = 0; axis < array->shape.size(); ++axis) {
      std::set<std::string> names = array->shape[axis].names();
      std::erase_if(names, [&](const std::string& name) { return !unknown.contains(name); });
      if (names.size() != 1) continue;
      const auto solution = solve(array->shape[axis], *names.begin());
      if (solution && (!best || solution->size() < best->solution.size()))
        best = InferredSize{unknown.at(*names.begin()), array, axis, *solution};
    }
  }
  return best;
}

}  // namespace

Signature signature_of(const Task& task) {
  Signature signature;
  std::map<std::string, const Argument*> unknown;
  for (const Argument& argument : task.arguments) {
    if (!argument.is_array()) {
      unknown[argument.name] = &argument;
    } else if (!argument.is_read()) {
      signature.outputs.push_back(&argument);
    } else {
      signature.tensors.push_back(&argument);
      if (argument.type == ElementType::real && signature.typed_by == nullptr)
        signature.typed_by = &argument;
    }
  }
  while (const auto inferred = next_inference(signature, unknown)) {
    signature.inferred.push_back(*inferred);
    unknown.erase(inferred->scalar->name);
  }
  for (const Argument& argument : task.arguments) {
    if (unknown.contains(argument.name)) signature.scalars.push_back(&argument);
  }
  std::stable_partition(signature.scalars.begin(), signature.scalars.end(),
                        [&](const Argument* scalar) { return only_value(task, *scalar).empty(); });
  signature.takes_dtype = task.precisions.size() > 1 && signature.typed_by == nullptr;
  return signature;
}

std::string_view torch_type(ElementType type) {
  constexpr EnumNames<ElementType, 12> kTorchNames{{"real", "float64", "float32", "float16",
                                                    "bfloat16", "int8", "uint8", "int32", "uint32",
                                                    "int64", "uint64", "bool"}};
  return kTorchNames[type];
}

}  // namespace hone
