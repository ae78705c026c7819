#include "cli/completion.h"

#include "util/files.h"

int hone::run_completion(const CLI::App&, const std::string&) {
  throw UsageError("this build has no completion");
}
