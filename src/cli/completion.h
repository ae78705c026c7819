#pragma once

#include <CLI/CLI.hpp>

namespace hone {

int run_completion(const CLI::App& app, const std::string& shell);

}  // namespace hone
