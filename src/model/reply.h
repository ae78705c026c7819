#pragma once

#include <string>

#include "model/provider.h"
#include "util/error.h"

namespace hone {

struct ProposedKernel {
  std::string source;
  std::string idea;  // in the model's words; may be empty
};

// The last code block that defines `run`, never one from the model's reasoning. The error is a
// sentence that can go back to the model.
Result<ProposedKernel> parse_reply(const Completion& completion);

}  // namespace hone
