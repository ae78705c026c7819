#pragma once

namespace hone {

// `hone executor`: judges for the coordinator on standard input and output, until that has gone.
int run_executor();

}  // namespace hone
