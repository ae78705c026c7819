#pragma once

#include <optional>
#include <string>
#include <vector>

namespace hone {

constexpr size_t kMostWorkers = 1024;
constexpr double kLeastSilenceSeconds = 3;

// Where the user wants judging done. What is empty was not said.
struct Placement {
  std::vector<std::string> places = {};  // as --on spells them
  std::optional<size_t> workers = {};    // in each place
  std::string partition = {};
  std::string account = {};
  std::string time = {};
  std::string gres = {};
  std::vector<std::string> srun_arguments = {};
  std::vector<std::string> ssh_arguments = {};
  std::string program = {};
  std::optional<double> silence_seconds = {};
  std::vector<std::string> secrets = {};  // variables that no launcher may see; not stored

  bool is_in_process() const { return places.empty() && !workers; }
};

// Throws a UsageError for an unknown place, or a flag that none of the places would use.
void check_placement(const Placement& placement);

// New places start afresh. Other flags change only what they name.
Placement amended(const Placement& stored, const Placement& given);

std::string to_text(const Placement& placement);
Placement placement_from_text(const std::string& text);

}  // namespace hone
