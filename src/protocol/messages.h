#pragma once

// What the judge asks of a worker. The worker is told what to run and hands back bytes and times;
// it never sees an expected answer beside a candidate, and it decides no verdict.

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "task/task.h"

namespace hone {

enum class Status { pass, wrong, build_error, crash, timeout, invalid };
constexpr EnumNames<Status, 6> kStatusNames{
    {"pass", "wrong", "build_error", "crash", "timeout", "invalid"}};

// What a kernel did wrong.
struct Rejection {
  Status status = Status::invalid;
  std::string reason;
};

struct DeviceFacts {
  std::string name;
  std::string uuid = {};
  std::string timer = {};  // "cupti", "events" or "wall clock"
  int capability = 0;      // 90 for 9.0; this and the rest are 0 on a CPU
  int driver_version = 0;
  int multiprocessors = 0;
  int threads_per_multiprocessor = 0;
  int shared_bytes_per_multiprocessor = 0;
  int shared_bytes_per_block = 0;
  int l2_bytes = 0;
  uint64_t memory_bytes = 0;
  bool takes_many_contexts = false;  // a GPU in exclusive mode does not

  // Times may be compared only if they were taken where this is equal.
  std::string timing_identity() const { return name + ", " + timer; }
};

// One argument of the function to call.
struct Slot {
  std::string name;
  Role role = Role::scalar;
  uint64_t bits = 0;  // a scalar, as an int64_t or a double
  uint64_t bytes = 0;
  uint64_t input_offset = 0;   // within a set of inputs
  uint64_t output_offset = 0;  // within a set of outputs

  bool is_read() const { return role == Role::in || role == Role::inout; }
  bool is_written() const { return role == Role::out || role == Role::inout; }
};

// The first request: which device. It creates no context, so it needs no lock on the device.
struct Identify {
  Target target = Target::cpu;
  bool sanitized = false;  // exact and unpoisoned arrays, direct launches, and no timer
};

// Creates the context, and proves the device with a known kernel.
struct Open {
  std::string cupti_library;  // empty to time with events
  std::string evict_library;
  // Flags of `hone-worker --confine`, for a worker that must first connect to its sanitizer.
  std::vector<std::string> confinement = {};
};

enum class Launch {
  graph,
  graph_on_new_stream,  // to learn whether the kernel honours its `stream`
  graph_or_direct,      // for vendor calls, some of which cannot be captured
  direct,
};

// Loads a kernel, maps its buffers and captures it, all before any input exists.
struct Bind {
  std::string library;
  std::vector<Slot> slots;
  Launch launch = Launch::graph;
  bool may_use_libraries = true;
};

struct Call {
  uint32_t input_set = 0;
  uint8_t poison = 0;                    // fills outputs, workspace and slack beforehand
  std::optional<uint64_t> keep_at = {};  // where the outputs go, if they are wanted
};

// Calls the bound kernel. Attached: the sets of inputs, then the memory for the outputs.
struct Execute {
  std::vector<Call> calls;
  bool timed = false;
  bool retain = true;  // the attached memory will come again, so keep it mapped and uploaded
  std::optional<uint64_t> keep_fastest_at = {};  // for the outputs of the first call of least time
  // Before the first call and after the last, the worker sends an empty reply and waits for a
  // packet. Between those it runs kernels, and outside them it only copies to and from the host.
  bool pauses = false;
};

// An argument of task code: a place in attached memory, else `text` if not empty, else `bits`.
struct Operand {
  std::optional<uint32_t> memory = {};
  uint64_t bits = 0;  // the offset, or a scalar
  std::string text = {};
};

// Calls a task's own host code on attached memory, with no copies and no guards.
struct Invoke {
  std::string library;
  std::vector<Operand> operands;
};

using Request = std::variant<Identify, Open, Bind, Execute, Invoke>;

// The launches of one GPU kernel within a call. The shape is that of the longest.
struct KernelRun {
  std::string name;  // empty for memsets and copies
  int launches = 0;
  double us = 0;
  int64_t blocks = 0;
  int threads = 0;
  int registers = 0;
  int shared_bytes = 0;
};

struct Reply {
  std::optional<Rejection> rejection = {};
  std::string machine_error = {};  // no kernel is to blame
  DeviceFacts facts = {};
  std::vector<double> microseconds = {};
  std::string complaint = {};           // what check.cpp returned
  std::vector<KernelRun> kernels = {};  // of the last call, if CUPTI timed it
};

std::string encode(const Request& request);
std::string encode(const Reply& reply);
Request decode_request(const std::string& text);
// Empty if it is malformed: a worker that has run a candidate is not trusted.
std::optional<Reply> decode_reply(const std::string& text);

}  // namespace hone
