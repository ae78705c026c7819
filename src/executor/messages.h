#pragma once

// The bodies of frames.

#include "evaluator/evaluator.h"
#include "executor/gpus.h"

namespace hone {

// How a task is to be judged.
struct Terms {
  GpuTimer timer = GpuTimer::cupti;
  uint64_t seed = 0;
  Rigour rigour = Rigour::ordinary;
};

struct FilePiece {
  std::string path;  // within a run's folder; a folder's ends in a slash
  std::string bytes = {};
  bool executable = false;
  int64_t written_ns = 0;  // `make` goes by it
};

struct Assignment {
  TaskFiles files;
  std::vector<ElementType> precisions;
  Terms terms;
};

struct Opened {
  Platform platform;
  std::string host;
  size_t gpus = 0;  // as far as they were counted
};

// The functions of an Evaluator.
enum class Ask { weaknesses, card, floors, judge, peers, evaluate, confirm, observe };

// It holds all the state that the answer rests on, so that any executor can take it.
struct Order {
  Ask ask = Ask::judge;
  Depth depth = Depth::full;
  std::string name = {};
  Verdict verdict = {};
  std::optional<std::string> start = {};
  Peers peers = {};
  size_t index = 0;
  bool in_finals = false;
  std::optional<Verdict> start_verdict = {};
};

// For the types above, and those that an Evaluator returns. Every byte and every bit of a number is
// kept, which JSON would not do.
template <typename T>
std::string pack(const T& value);
// Throws a MachineError if the bytes are not a T.
template <typename T>
T unpack(std::string_view bytes);

}  // namespace hone
