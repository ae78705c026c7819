#include "cli/commands.h"
#include "mcp/server.h"

namespace hone {

int run_mcp(const std::string& version, const std::string& config) {
  // The user should hear of a mistake in the file now, not the agent at its first search.
  Progress progress;
  Choices choices;
  choices.config = config;
  settle({}, choices, nullptr, progress);
  serve_mcp(version, config);
  return kDone;
}

}  // namespace hone
