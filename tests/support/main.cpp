#include <gmock/gmock.h>

#include <cstdio>
#include <cstdlib>

#include "util/files.h"

int main(int argument_count, char** arguments) {
  // Nothing of the user's own may reach a test: no key, no server, no proxy, no cache.
  for (const char* name : {"OPENAI_API_KEY", "ANTHROPIC_API_KEY", "GEMINI_API_KEY",
                           "OPENAI_BASE_URL", "http_proxy", "all_proxy", "ALL_PROXY"}) {
    unsetenv(name);
  }
  setenv("XDG_CACHE_HOME", (hone::executable_folder() / "test-cache").c_str(), 1);
  // A run that is killed at a time limit keeps the verdicts and figures that it printed.
  std::setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);
  testing::InitGoogleMock(&argument_count, arguments);
  return RUN_ALL_TESTS();
}
