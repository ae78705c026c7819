#pragma once

namespace hone::worker {

// Applies the protections that the words ask for (compile/confinement.h), and runs their command.
// Returns only by throwing a MachineError: what cannot be confined is not run.
[[noreturn]] void confine_and_run(char** words);

}  // namespace hone::worker
