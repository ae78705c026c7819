#pragma once

#include <string>
#include <vector>

#include "model/provider.h"
#include "util/error.h"

namespace hone {

struct ProposedKernel {
  std::string source;
  std::string idea;  // in the model's words; may be empty
};

// These never read the model's reasoning. Each error is a sentence that can go back to the model.

// The last code block that defines `run`, or `parent` with the reply's edits.
Result<ProposedKernel> parse_reply(const Completion& completion, const std::string& parent = "");

std::vector<std::string> code_blocks_in(std::string_view reply);

// The text after each line that starts with "Plan N:". Without one, all of it is one plan.
Result<std::vector<std::string>> parse_plans(const Completion& completion);
bool names_plans(const Completion& completion);

// The words of the last line that starts with "Flags:"; none for "none".
Result<std::vector<std::string>> parse_flags(const Completion& completion);

}  // namespace hone
