#pragma once

#include <string>
#include <vector>

namespace hone::worker {

// Gives up the rights that `flags` name (see compile/confinement.h), for good. The limit on files
// holds for this thread and those it starts later; the one on the network, for all.
void confine(const std::vector<std::string>& flags);

// `words` are flags, "--" and a command, which this process then becomes.
[[noreturn]] void confine_and_run(const std::vector<std::string>& words);

}  // namespace hone::worker
