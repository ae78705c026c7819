#include "cli/commands.h"

namespace hone {

int run_export(const ExportOptions& /*options*/) { throw UsageError("this is not built yet"); }

}  // namespace hone
