#include "judge/python_process.h"

#include <fmt/format.h>

#include "util/embedded.h"
#include "util/text.h"

namespace hone {
namespace {

constexpr double kLimitSeconds = 600;
constexpr const char* kCure = "set HONE_PYTHON to a Python that has PyTorch 2.4 or later";

fs::path python_program() {
  const std::string chosen = environment_value("HONE_PYTHON");
  const std::string name = chosen.empty() ? "python3" : chosen;
  if (const auto program = find_program(name)) return *program;
  throw MachineError(fmt::format("{} was not found: {}", name, kCure));
}

Command write_and_command(const fs::path& folder, std::string_view source) {
  for (const auto& [path, text] : embedded_files()) {
    if (path.starts_with("runtime/python/")) write_file(folder / path, text);
  }
  write_file(folder / "reference.py", source);
  // What decides which Python runs, and where it finds its packages.
  std::vector<std::string> environment =
      inherited({"HOME", "USER", "TMPDIR", "PYTHONPATH", "PYTHONHOME", "PYTHONUSERBASE",
                 "PYTHONNOUSERSITE", "VIRTUAL_ENV", "CONDA_PREFIX", "PYENV_ROOT", "PYENV_VERSION"});
  environment.emplace_back("PYTHONUTF8=1");
  // Or an import that asks whether there is a GPU would spoil CUDA for every forked session.
  environment.emplace_back("PYTORCH_NVML_BASED_CUDA_CHECK=1");
  return {{python_program(), folder / "runtime/python/serve.py", folder / "reference.py"},
          {},
          environment};
}

}  // namespace

PythonProcess::PythonProcess(std::string_view source) : PythonProcess(Channel::create(), source) {
  const auto greeting = receive();
  if (!greeting) {
    throw MachineError(fmt::format("{} cannot run PyTorch ({}): {}", python_program().string(),
                                   greeting.error(), kCure));
  }
  pytorch_ = greeting->at("version").get<std::string>() + " in " + python_program().string();
}

// Our copy of the child's end closes on return, so that its death shows.
PythonProcess::PythonProcess(std::pair<Channel, UniqueFd> ends, std::string_view source)
    : channel_(std::move(ends.first)),
      process_(write_and_command(folder_.path(), source), UniqueFd(std::move(ends.second)).get()) {}

Result<Json> PythonProcess::ask(const Json& request, const std::vector<int>& attached) {
  channel_.send(to_line(request), attached);  // if the child is gone, receiving says why
  return receive();
}

void PythonProcess::end_session() {
  if (const auto ended = ask({{"do", "end"}}); !ended)
    throw MachineError("Python did not give the device back: " + ended.error());
}

Result<Json> PythonProcess::receive() {
  if (!process_.wait_until_readable(channel_.descriptor(), Deadline(kLimitSeconds))) {
    process_.wait_until_ended(Deadline(0));
    return fail(fmt::format("it did not finish within {} s", kLimitSeconds));
  }
  const auto packet = channel_.receive();
  if (!packet) {
    process_.wait_until_ended(Deadline(5));
    const auto lines = split_lines(trim(process_.output()));
    return fail(lines.empty() || lines.back().empty()
                    ? fmt::format("it ended with status {}", process_.exit_code())
                    : printable(shorten(lines.back(), 400)));
  }
  Json reply = Json::parse(packet->text, nullptr, false);
  if (!reply.is_object()) return fail("it wrote to hone's channel");
  if (const auto found = reply.find("machine_error"); found != reply.end())
    throw MachineError(printable(found->get<std::string>()));
  if (const auto found = reply.find("error"); found != reply.end())
    return fail(printable(found->get<std::string>()));
  return reply;
}

}  // namespace hone
