#pragma once

#include "model/provider.h"

namespace hone {

// Runs the user's command by the shell, in an empty folder, with the prompt as its input. Its
// output is the reply, and `idle_seconds` is its deadline.
std::unique_ptr<Provider> make_command_provider(const std::string& command,
                                                const ModelSettings& settings);

}  // namespace hone
