#pragma once

#include "init/routine.h"

namespace hone {

// Makes a CUDA launcher fit for capture into a graph, by taking out its waits. One that allocates
// or talks to the host keeps them, and needs the host. Refuses one that takes host arrays.
void adapt_launcher(Routine& routine, std::string_view expanded_body);

}  // namespace hone
