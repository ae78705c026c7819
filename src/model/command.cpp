#include "model/command.h"

#include <fmt/format.h>

#include "model/secrets.h"
#include "util/process.h"
#include "util/text.h"

namespace hone {
namespace {

constexpr size_t kQuotedErrorBytes = 500;

// Enough for a program to find its own login. A key passes only if the user names it.
const std::vector<std::string> kUsersVariables = {"HOME",           "USER",
                                                  "LOGNAME",        "LANG",
                                                  "TMPDIR",         "XDG_CONFIG_HOME",
                                                  "XDG_DATA_HOME",  "XDG_CACHE_HOME",
                                                  "XDG_STATE_HOME", "XDG_RUNTIME_DIR",
                                                  "HTTPS_PROXY",    "https_proxy",
                                                  "NO_PROXY",       "no_proxy",
                                                  "SSL_CERT_FILE"};

class CommandProvider : public Provider {
 public:
  CommandProvider(std::string_view command, ModelSettings settings)
      : script_(trim(command)), settings_(std::move(settings)) {
    // The user means a program beside them, not one in the empty folder.
    const std::string program = split_words(script_).at(0);
    if (contains(program, "/") && fs::path(program).is_relative() && fs::exists(program))
      script_.insert(0, "\"$1\"/");
  }

  std::optional<Completion> complete(const ModelRequest& request) override {
    const TemporaryFolder files;
    const TemporaryFolder empty;
    Command command{{"/bin/sh", "-c", script_, "sh", fs::current_path()},
                    empty.path(),
                    inherited(kUsersVariables),
                    files.path() / "prompt",
                    files.path() / "reply"};
    command.environment.emplace_back("LC_ALL=C.UTF-8");
    for (std::string& entry : inherited(settings_.pass_env))
      command.environment.push_back(std::move(entry));
    write_file(command.input, request.prompt);

    Process process(command);
    const Deadline patience(settings_.idle_seconds);
    const auto floods = [&] { return fs::file_size(command.output) > kMaxTextBytes; };
    while (!process.ends_within(Deadline(0.02)) && !floods()) {
      if (request.deadline.passed()) return std::nullopt;
      if (patience.passed()) give_up("did not end within --idle-seconds", process);
    }
    if (floods()) return Completion{"", Ending::truncated, settings_.name};
    process.wait_until_ended(Deadline(0));
    if (process.exit_code() != 0) {
      give_up(fmt::format("ended with status {} (it runs in an empty folder, so name files by "
                          "their full paths)",
                          process.exit_code()),
              process);
    }
    const auto text = read_text(command.output);
    if (!text) give_up("wrote no text: " + text.error(), process);
    return Completion{without_secrets(*text), Ending::complete, settings_.name};
  }

 private:
  std::string without_secrets(std::string text) const {
    for (const std::string& name : settings_.pass_env)
      text = without_secret(text, environment_value(name.c_str()), name);
    return text;
  }

  [[noreturn]] void give_up(const std::string& what, const Process& process) const {
    const std::string errors = without_secrets(std::string(trim(process.output())));
    throw MachineError(
        fmt::format("`{}` {}{}{}", settings_.name, what, errors.empty() ? "" : ": ",
                    errors.substr(errors.size() - std::min(errors.size(), kQuotedErrorBytes))));
  }

  std::string script_;
  ModelSettings settings_;
};

}  // namespace

std::unique_ptr<Provider> make_command_provider(const std::string& command,
                                                const ModelSettings& settings) {
  return std::make_unique<CommandProvider>(command, settings);
}

}  // namespace hone
