#pragma once

// How a task is called with tensors: which scalars follow from shapes, and what is left to pass.

#include "task/task.h"

namespace hone {

// In a `solution`, the extent that was read.
constexpr std::string_view kExtentName = "hone_extent";

struct InferredSize {
  const Argument* scalar;
  const Argument* array;
  size_t axis;
  std::string solution;  // an expression of the extent, and of scalars that are known by then
};

// It points into its task.
struct Signature {
  std::vector<const Argument*> tensors;  // in and inout
  std::vector<const Argument*> scalars;  // to be passed; those with only one value come last
  std::vector<const Argument*> outputs;
  std::vector<InferredSize> inferred;
  const Argument* typed_by = nullptr;  // the first tensor of `real`
  bool takes_dtype = false;            // there are several precisions, and no tensor tells which
};

Signature signature_of(const Task& task);

// As in "float32" for torch.float32.
std::string_view torch_type(ElementType type);

}  // namespace hone
