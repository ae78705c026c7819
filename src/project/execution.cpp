#include "project/execution.h"

#include <fmt/format.h>

#include <csignal>
#include <cstring>

#include "project/tree.h"
#include "util/pattern.h"
#include "util/text.h"

namespace hone {
namespace {

constexpr size_t kMostOutputBytes = size_t{256} << 20;
constexpr double kCheckSeconds = 600;

// The wall time. Its output is in files, which a flood would grow until the disk is full.
Outcome<double> wait_for(Process& process, const Command& command, double limit_seconds) {
  const Stopwatch watch;
  while (!process.ends_within(Deadline(0.1))) {
    if (watch.seconds() > limit_seconds) {
      return reject(Status::timeout,
                    fmt::format("it did not end within {:.0f} s; look for an endless loop, or a "
                                "barrier that not every thread reaches",
                                limit_seconds));
    }
    if (fs::file_size(command.output) + fs::file_size(command.errors) > kMostOutputBytes) {
      return reject(Status::invalid,
                    fmt::format("it prints more than the limit of {} MiB", kMostOutputBytes >> 20));
    }
  }
  const double us = watch.seconds() * 1e6;
  process.wait_until_ended(Deadline(0));
  return us;
}

Outcome<void> collect_files(const fs::path& tree, const std::map<std::string, int64_t>& before,
                            const std::map<std::string, std::string>* may_write, Trace& trace) {
  for (const auto& [name, stamp] : stamps_in(tree)) {
    if (const auto known = before.find(name); known != before.end() && known->second == stamp)
      continue;
    // Such a file could stand in for a part of the check.
    if (may_write != nullptr && !may_write->contains(name)) {
      return reject(Status::invalid, fmt::format("it writes `{}`, which the original does not",
                                                 shorten(printable(name), 200)));
    }
    auto bytes = read_bytes(tree / name, kMostOutputBytes);
    if (!bytes) return reject(Status::invalid, fmt::format("its `{}` {}", name, bytes.error()));
    trace.files[name] = std::move(*bytes);
  }
  return {};
}

std::string describe_exit(const Trace& trace) {
  // The shell passes on a signal as 128 more than its number.
  constexpr int kSignalled = 128;
  const int code = trace.exit_code;
  const int signal = code < 0                                        ? -code
                     : code > kSignalled && code < kSignalled + NSIG ? code - kSignalled
                                                                     : 0;
  const std::string output = last_part(trim(trace.errors).empty() ? trace.printed : trace.errors);
  return (signal > 0 ? fmt::format("it died of signal {} ({})", signal, strsignal(signal))
                     : fmt::format("it ended with status {}", code)) +
         (output.empty() ? "" : ": " + output);
}

}  // namespace

// Always at one path, since programs print theirs.
Room Executor::fresh_room(const fs::path& built) const {
  const fs::path place = folder_.path() / "run";
  fs::remove_all(place);
  Room room{place / "tree", place / "scratch", {built}};
  copy_tree(built, room.tree);
  fs::create_directories(room.scratch / "record");
  return room;
}

std::string Executor::complaint_about(const Trace& trace, const Room& room) const {
  if (trace.exit_code != 0) return describe_exit(trace);
  for (const std::string& text : project_.expected) {
    const Pattern pattern = Pattern::parse(text).value();
    if (pattern.found_in(trace.printed) || pattern.found_in(trace.errors)) continue;
    return fmt::format("no line that it prints matches `{}`. The end is: {}", text,
                       last_part(trace.printed));
  }
  if (project_.check.empty()) return "";
  // With a home of its own, where the program has left nothing.
  const TemporaryFolder scratch(folder_.path());
  Command check =
      shell_command(project_, machine_, {room.tree, scratch.path(), room.readable}, project_.check);
  check.input = folder_.path() / "printed";
  const Finished finished = run_command(check, kCheckSeconds);
  return finished.succeeded()
             ? ""
             : fmt::format("the check `{}` fails: {}", project_.check, last_part(finished.output));
}

Outcome<Trace> Executor::execute(const fs::path& built, size_t run, Injection injection,
                                 double limit_seconds,
                                 const std::map<std::string, std::string>* may_write) {
  Room room = fresh_room(built);
  std::vector<std::string> injected;
  if (injection == Injection::on) {
    room.readable.push_back(injected_library());
    injected = injection_environment(machine_.builder().toolchain().require_cuda().cupti,
                                     room.scratch / "record");
  }
  Command command = shell_command(project_, machine_, room, project_.runs.at(run));
  command.environment.insert(command.environment.end(), injected.begin(), injected.end());
  command.output = folder_.path() / "printed";
  command.errors = folder_.path() / "errors";
  const auto before = stamps_in(room.tree);

  Trace trace;
  {
    const FileLock turn = machine_.wait_for_turn();
    Process process(command);
    const auto wall_us = wait_for(process, command, limit_seconds);
    if (!wall_us) return tl::unexpected(wall_us.error());
    trace.wall_us = *wall_us;
    trace.exit_code = process.exit_code();
  }
  for (const auto& [text, path] :
       {std::pair(&trace.printed, command.output), {&trace.errors, command.errors}}) {
    const auto bytes = read_bytes(path, kMostOutputBytes);
    if (!bytes) return reject(Status::invalid, "its output " + bytes.error());
    *text = replace_all(*bytes, built.string(), room.tree.string());
  }
  if (auto collected = collect_files(room.tree, before, may_write, trace); !collected)
    return tl::unexpected(collected.error());
  if (injection == Injection::on) {
    auto record = read_gpu_record(room.scratch / "record");
    if (!record) return reject(Status::invalid, record.error());
    trace.gpu = std::move(*record);
  }
  trace.complaint = complaint_about(trace, room);
  return trace;
}

std::string Executor::inspect(const fs::path& built, size_t run, std::vector<std::string> tool,
                              double limit_seconds) {
  Room room = fresh_room(built);
  const fs::path log = room.scratch / "log";
  // The toolkit's ncu is a script that starts the one under /opt/nvidia.
  room.readable.insert(room.readable.end(),
                       {fs::canonical(tool.at(0)).parent_path(), "/opt/nvidia"});
  tool.insert(tool.end(), {"--target-processes", "all", "--log-file", log});
  const FileLock turn = machine_.wait_for_turn();
  const Finished finished = run_command(
      shell_command(project_, machine_, room, project_.runs.at(run), tool, Sockets::allowed),
      limit_seconds);
  return read_bytes(log, kMaxTextBytes).value_or("==ERROR== " + last_part(finished.output));
}

}  // namespace hone
