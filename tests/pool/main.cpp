#include <gmock/gmock.h>

#include "pool/simulated_executor.h"

int main(int argument_count, char** arguments) {
  if (argument_count == 2 && std::string_view(arguments[1]) == "executor")
    hone::test::run_simulated_executor();
  testing::InitGoogleMock(&argument_count, arguments);
  return RUN_ALL_TESTS();
}
