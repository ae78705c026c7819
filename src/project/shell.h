#pragma once

#include "judge/machine.h"
#include "task/task.h"

namespace hone {

// Where one of the project's commands runs, and what it may touch beside the system's files.
struct Room {
  fs::path tree;     // a private copy, which stands for the root
  fs::path scratch;  // its home and temporary folder
  std::vector<fs::path> readable = {};
};

// A profiler or a sanitizer talks to the program over a local socket.
enum class Sockets { refused, allowed };

// `script` for the shell, behind the words of `tool` if there are any, and confined to the room.
Command shell_command(const Project& project, Machine& machine, const Room& room,
                      const std::string& script, const std::vector<std::string>& tool = {},
                      Sockets sockets = Sockets::refused);

// What to do about a failure with this output, as a sentence on a line of its own. May be empty.
std::string cure_for(std::string_view output, Machine& machine);

// The end of a command's output, which is where its reason is.
std::string last_part(std::string_view output);

}  // namespace hone
