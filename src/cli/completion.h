#pragma once

#include <CLI/CLI.hpp>

namespace hone {

// Prints a script that completes what `app` accepts, so a new flag needs no change here.
int run_completion(const CLI::App& app, const std::string& shell);

}  // namespace hone
