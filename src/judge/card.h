#pragma once

#include "judge/ceilings.h"

namespace hone {

// What a prompt says about the device: measured here, or read from a file that describes another.
struct Card {
  DeviceFacts facts;
  std::optional<double> bytes_per_second = {};
  std::optional<double> flops_per_second = {};  // in the unit that bounds the task
  std::string vector_instructions = {};         // of a CPU
};

// A GPU's facts, by their keys in the output of `hone doctor --json`.
constexpr std::array<std::pair<const char*, int DeviceFacts::*>, 6> kGpuFacts = {
    {{"capability", &DeviceFacts::capability},
     {"multiprocessors", &DeviceFacts::multiprocessors},
     {"threads_per_multiprocessor", &DeviceFacts::threads_per_multiprocessor},
     {"shared_bytes_per_multiprocessor", &DeviceFacts::shared_bytes_per_multiprocessor},
     {"shared_bytes_per_block", &DeviceFacts::shared_bytes_per_block},
     {"l2_bytes", &DeviceFacts::l2_bytes}}};

Card measure_card(const Task& task, Machine& machine, Progress& progress);

// The file holds what `hone doctor --json` printed on the card's machine.
Card read_card(const Task& task, const fs::path& path);

}  // namespace hone
