#include "cli/commands.h"

namespace hone {

int run_init(const InitOptions& /*options*/) { throw UsageError("this is not built yet"); }

}  // namespace hone
