#include "cli/completion_scripts.h"

#include <fmt/format.h>

#include "util/embedded.h"
#include "util/sh_quoted.h"
#include "util/text.h"

namespace hone::completion {
namespace {

using Value = Argument::Value;

std::string fish_quoted(std::string_view text) {
  return "'" + replace_all(replace_all(text, "\\", "\\\\"), "'", "\\'") + "'";
}

std::string filled(const std::string& shell, const Grammar& grammar, const std::string& rules) {
  const std::string script = embedded_file("runtime/completion/hone." + shell);
  return replace_all(replace_all(script, "@TASKS@", join(grammar.bundled_tasks, " ")),
                     "# @RULES@\n", rules);
}

// As the bash and fish scripts take it: the kind of value, and then any choices.
std::string offer_for(const Argument& argument) {
  if (argument.value == Value::choice) return "choice " + join(argument.choices, " ");
  if (argument.value == Value::task) return "task";
  return argument.value == Value::path ? "path" : "nothing";
}

std::vector<std::string> flags_of(const std::vector<Argument>& options) {
  std::vector<std::string> flags;
  for (const Argument& option : options)
    flags.insert(flags.end(), option.flags.begin(), option.flags.end());
  return flags;
}

// The keys of the bash script, each with its offer.
std::vector<std::pair<std::string, std::string>> offers_of(const Subcommand& command) {
  std::vector<std::pair<std::string, std::string>> offers;
  for (const Argument& option : command.options) {
    if (option.value == Value::none) continue;
    for (const std::string& flag : option.flags)
      offers.emplace_back(command.name + " " + flag, offer_for(option));
  }
  for (size_t i = 0; i < command.positionals.size(); ++i) {
    const Argument& positional = command.positionals[i];
    offers.emplace_back(command.name + (positional.repeats ? " rest" : fmt::format(" {}", i + 1)),
                        offer_for(positional));
  }
  return offers;
}

std::string zsh_escaped(std::string_view text) {
  std::string escaped;
  for (const char character : text) {
    if (is_one_of(character, std::string_view("\\[]:"))) escaped += '\\';
    escaped += character;
  }
  return escaped;
}

std::string zsh_action(const Argument& argument) {
  if (argument.value == Value::choice) return "(" + join(argument.choices, " ") + ")";
  if (argument.value == Value::task) return "_hone_tasks";
  return argument.value == Value::path ? "_files" : " ";
}

// The specifications of `_arguments`, a line each.
std::string zsh_specifications(const Subcommand& command) {
  std::string lines;
  const auto add = [&](const std::string& text) { lines += " \\\n      " + sh_quoted(text); };
  for (const Argument& option : command.options) {
    for (const std::string& flag : option.flags) {
      const bool takes_value = option.value != Value::none;
      const char* joint = !takes_value ? "" : flag.starts_with("--") ? "=" : "+";
      add(fmt::format("{}{}{}[{}]{}", option.repeats ? "*" : "", flag, joint,
                      zsh_escaped(option.help), takes_value ? ":value:" + zsh_action(option) : ""));
    }
  }
  for (const Argument& positional : command.positionals) {
    add(fmt::format("{}:{}:{}", positional.repeats ? "*" : "", zsh_escaped(positional.help),
                    zsh_action(positional)));
  }
  return lines;
}

std::string fish_options(const std::string& condition, const std::vector<Argument>& options) {
  std::string lines;
  for (const Argument& option : options) {
    lines += "complete -c hone -n " + fish_quoted(condition);
    for (const std::string& flag : option.flags)
      lines += flag.starts_with("--") ? " -l " + flag.substr(2) : " -s " + flag.substr(1);
    if (option.value != Value::none)
      lines += " -x -a " + fish_quoted("(__hone_offer " + offer_for(option) + ")");
    lines += " -d " + fish_quoted(option.help) + "\n";
  }
  return lines;
}

}  // namespace

std::string bash_script(const Grammar& grammar) {
  std::string rules;
  const auto add = [&](const std::string& key, const std::string& offer) {
    rules += fmt::format("    {}) offer={} ;;\n", sh_quoted(key), sh_quoted(offer));
  };
  std::vector<std::string> names;
  for (const Subcommand& command : grammar.subcommands) {
    names.push_back(command.name);
    add(command.name + " flags", "choice " + join(flags_of(command.options), " "));
    for (const auto& [key, offer] : offers_of(command)) add(key, offer);
  }
  add(" flags", "choice " + join(flags_of(grammar.options), " "));
  add(" 1", "choice " + join(names, " "));
  return filled("bash", grammar, rules);
}

std::string zsh_script(const Grammar& grammar) {
  std::string names;
  std::string rules;
  for (const Subcommand& command : grammar.subcommands) {
    names += "\n      " + sh_quoted(command.name + ":" + command.help);
    rules += fmt::format("    {}) _arguments -S{} ;;\n", command.name, zsh_specifications(command));
  }
  rules += fmt::format("    '') subcommands=({})\n      _arguments{} \\\n      {} ;;\n", names,
                       zsh_specifications({"", "", grammar.options}),
                       sh_quoted(":command:{_describe command subcommands}"));
  return filled("zsh", grammar, rules);
}

std::string fish_script(const Grammar& grammar) {
  std::string rules = fish_options("__fish_use_subcommand", grammar.options);
  for (const Subcommand& command : grammar.subcommands) {
    rules += fmt::format("complete -c hone -n __fish_use_subcommand -a {} -d {}\n", command.name,
                         fish_quoted(command.help));
    const std::string is_command = "__hone_is_command " + command.name;
    rules += fish_options(is_command, command.options);
    std::vector<Argument> with_values = command.options;
    std::erase_if(with_values, [](const Argument& option) { return option.value == Value::none; });
    for (size_t i = 0; i < command.positionals.size(); ++i) {
      const Argument& positional = command.positionals[i];
      const std::string condition =
          fmt::format("{}; and test (__hone_position {}) {} {}", is_command,
                      join(flags_of(with_values), " "), positional.repeats ? "-ge" : "-eq", i + 1);
      rules += fmt::format("complete -c hone -n {} -a {}\n", fish_quoted(condition),
                           fish_quoted("(__hone_offer " + offer_for(positional) + ")"));
    }
  }
  return filled("fish", grammar, rules);
}

}  // namespace hone::completion
