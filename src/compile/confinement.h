#pragma once

// Generated code is untrusted, and so is compiling it: an #include can pull a secret into an error
// message that goes back to the provider. A confined command is started through hone-worker, which
// gives up its own rights and then becomes that command.

#include "compile/toolchain.h"
#include "util/process.h"

namespace hone {

struct Protections {
  bool files = true;    // Landlock
  bool network = true;  // a seccomp filter, which unlike a namespace needs no privilege
};

// hone-worker --confine [--files] [--network] [--read PATH]... [--write PATH]... [--bound-memory]
//                       [--fixed-addresses] -- COMMAND...
constexpr std::string_view kConfineFlag = "--confine";

// A program or library that is built with hone. Throws if it is missing.
fs::path beside_hone(std::string_view name);
fs::path worker_program();

// Flags that allow reading the system, the toolchain and `readable`, and writing only `writable`.
std::vector<std::string> confinement_flags(Protections protections, const Toolchain& toolchain,
                                           std::vector<fs::path> readable,
                                           const std::vector<fs::path>& writable);
Command confined(Command command, const std::vector<std::string>& flags);

// What is missing, as a sentence; empty if nothing is.
std::string describe_gaps(Protections protections);

}  // namespace hone
