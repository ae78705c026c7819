#include "init/from_python.h"

namespace hone {

Draft draft_from_python(const fs::path&, Target, const std::vector<std::string>&, Progress&) {
  throw UsageError("this is not built yet");
}

}  // namespace hone
