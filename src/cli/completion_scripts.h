#pragma once

// The command line in the terms that shells complete, and each shell's script for it.

#include <string>
#include <vector>

namespace hone::completion {

// A flag or a positional argument.
struct Argument {
  enum class Value { none, number, choice, path, task };

  std::vector<std::string> flags;  // with their dashes; none for a positional argument
  std::string help;
  Value value = Value::none;
  std::vector<std::string> choices = {};
  bool repeats = false;
};

struct Subcommand {
  std::string name;
  std::string help;
  std::vector<Argument> options = {};
  std::vector<Argument> positionals = {};
};

struct Grammar {
  std::vector<Argument> options;  // those before a subcommand
  std::vector<Subcommand> subcommands;
  std::vector<std::string> bundled_tasks;
};

std::string bash_script(const Grammar& grammar);
std::string zsh_script(const Grammar& grammar);
std::string fish_script(const Grammar& grammar);

}  // namespace hone::completion
