#include "cli/commands.h"

namespace hone {

int run_init_project(const InitOptions& /*options*/) { throw UsageError("this is not built yet"); }

}  // namespace hone
