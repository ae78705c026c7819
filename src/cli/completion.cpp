#include "cli/completion.h"

#include <iostream>

#include "cli/completion_scripts.h"
#include "task/bundled.h"
#include "util/exit_status.h"
#include "util/text.h"

namespace hone {
namespace {

using completion::Argument;

// CLI11 tells an IsMember's choices only in the name of the type: "TEXT:{cupti,events}".
std::vector<std::string> choices_in(std::string_view type) {
  const size_t open = type.find('{');
  if (open == std::string_view::npos) return {};
  const auto choices = split(type.substr(open + 1, type.find('}') - open - 1), ',');
  return {choices.begin(), choices.end()};
}

Argument::Value value_of(const CLI::Option& option) {
  constexpr std::array kTakingTasks = {"task", "paths", "source", "--examples"};
  const std::string type = option.get_type_name();
  if (option.get_items_expected_max() == 0) return Argument::Value::none;
  if (!choices_in(type).empty()) return Argument::Value::choice;
  if (is_one_of(option.get_name(), kTakingTasks)) return Argument::Value::task;
  return type.starts_with("TEXT") ? Argument::Value::path : Argument::Value::number;
}

completion::Subcommand describe(const CLI::App& app) {
  completion::Subcommand command{app.get_name(), app.get_description()};
  for (const CLI::Option* option : app.get_options()) {
    // An empty group hides an option from --help, too.
    if (option->get_group().empty()) continue;
    Argument argument{{},
                      option->get_description(),
                      value_of(*option),
                      choices_in(option->get_type_name()),
                      option->get_expected_max() > 1 || option->get_trigger_on_parse()};
    for (const std::string& name : option->get_lnames()) argument.flags.push_back("--" + name);
    for (const std::string& name : option->get_snames()) argument.flags.push_back("-" + name);
    (argument.flags.empty() ? command.positionals : command.options).push_back(argument);
  }
  return command;
}

}  // namespace

int run_completion(const CLI::App& app, const std::string& shell) {
  completion::Grammar grammar{describe(app).options, {}, bundled_names()};
  const auto is_shown = [](const CLI::App* command) { return !command->get_group().empty(); };
  for (const CLI::App* command : app.get_subcommands(is_shown))
    grammar.subcommands.push_back(describe(*command));
  std::cout << (shell == "bash"  ? completion::bash_script(grammar)
                : shell == "zsh" ? completion::zsh_script(grammar)
                                 : completion::fish_script(grammar));
  return kDone;
}

}  // namespace hone
