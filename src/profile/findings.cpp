#include "profile/findings.h"

#include <fmt/format.h>

#include <cmath>

#include "profile/occupancy.h"
#include "util/text.h"

namespace hone {
namespace {

constexpr double kNearFloor = 1.12;

using Findings = std::vector<Finding>;

// These need no counters.

void look_at_floor(const Observation& seen, Bottleneck bottleneck, Findings& found) {
  if (!seen.floor) return;
  const Floor& floor = *seen.floor;
  if (floor.compute_us > floor.memory_us && seen.us <= kNearFloor * floor.compute_us) {
    found.push_back({fmt::format("It does the task's flops at {:.0f}% of the measured peak.",
                                 100 * floor.compute_us / seen.us),
                     "Little is left but to do less: look for an algorithm with fewer operations, "
                     "or one that suits a faster unit.",
                     0.1});
  }
  const ProfiledKernel* main = main_kernel(seen);
  if ((main != nullptr && !main->counters.empty()) || seen.us <= kNearFloor * floor.us()) return;
  const std::string rates = fmt::format(
      "It moves the task's bytes at {:.0f}% of a copy's rate{}.", 100 * floor.memory_us / seen.us,
      floor.compute_us > 0 ? fmt::format(", and does its flops at {:.0f}% of the peak",
                                         100 * floor.compute_us / seen.us)
                           : "");
  const bool arithmetic = bottleneck == Bottleneck::compute || floor.compute_us > floor.memory_us;
  found.push_back({rates,
                   arithmetic ? "Keep a tile of results in registers, so that each loaded value "
                                "feeds many independent multiply-adds."
                              : "Touch each byte once, in wide and contiguous accesses, with "
                                "several in flight at a time.",
                   0.2});
}

void look_at_launches(const Observation& seen, Findings& found) {
  int64_t launches = 0;
  double busy_us = 0;
  for (const ProfiledKernel& kernel : seen.kernels) {
    launches += kernel.run.launches;
    busy_us += kernel.run.us;
  }
  if (launches < 2) return;
  const double idle = seen.span_us > 0 ? 1 - busy_us / seen.span_us : 0;
  if (idle > 0.1) {
    found.push_back({fmt::format("The GPU idles for {:.0f}% of the time, between {} launches.",
                                 100 * idle, launches),
                     "Fuse them, let the last block to finish do the final step, or overlap them "
                     "by programmatic dependent launch.",
                     idle});
  }
  const double others = 1 - seen.kernels.front().run.us / busy_us;
  if (others > 0.1) {
    found.push_back({fmt::format("{:.0f}% of the time goes to other work than the longest kernel.",
                                 100 * others),
                     "Fuse the steps, so that what passes between them stays on the chip.",
                     others / 2});
  }
}

void look_at_grid(const Observation& seen, const KernelRun& run, Findings& found) {
  const auto multiprocessors = static_cast<double>(seen.device.multiprocessors);
  const auto blocks = static_cast<double>(run.blocks);
  const double waves = blocks / (multiprocessors * occupancy_of(run, seen.device).blocks);
  const double rounds = blocks / multiprocessors;
  const double idle = 1 - (waves > 1 ? waves / std::ceil(waves) : rounds / std::ceil(rounds));
  if (!(idle > 0.15)) return;
  if (rounds < 1) {
    found.push_back(
        {fmt::format("It has only {} blocks for {} multiprocessors.", run.blocks, multiprocessors),
         "Split the work further, also along a dimension that is summed over, and join "
         "the parts in a second step.",
         idle});
  } else if (waves > 1) {
    found.push_back(
        {fmt::format(
             "Its {} blocks come to {:.2f} waves, so the last leaves much of the chip idle.",
             run.blocks, waves),
         "Choose a tile that gives whole waves, or let one wave of blocks loop over the work.",
         idle / 2});
  }
}

void look_at_occupancy(const Observation& seen, const ProfiledKernel& main, Findings& found) {
  const Occupancy room = occupancy_of(main.run, seen.device);
  const double filled =
      static_cast<double>(main.run.blocks) / (seen.device.multiprocessors * room.blocks);
  if (room.share < 0.4 && filled >= 1) {
    found.push_back(
        {fmt::format("Because of {}, a multiprocessor holds only {:.0f}% of its threads "
                     "({} registers a thread, {} bytes of shared memory a block of {}).",
                     room.limit, 100 * room.share, main.run.registers, main.run.shared_bytes,
                     main.run.threads),
         "Need less of that, or give each thread more independent loads and arithmetic.", 0.35});
  } else if (filled * room.share < 0.2 && main.run.blocks >= seen.device.multiprocessors) {
    found.push_back({fmt::format("{} blocks of {} fill only {:.0f}% of the chip's threads.",
                                 main.run.blocks, main.run.threads, 100 * filled * room.share),
                     "Share each piece of work among more threads.", 0.5});
  }
}

void look_at_local_memory(const Observation& seen, const ProfiledKernel& main, Findings& found) {
  const Counters& counters = main.counters;
  const double local = counters["local_load_sectors"] + counters["local_store_sectors"];
  const double share =
      counters.empty() ? 0.3
                       : local / (local + counters["load_sectors"] + counters["store_sectors"] + 1);
  for (const std::string_view line : split_lines(seen.resources)) {
    const size_t frame = line.find(" bytes stack frame");
    if (!line.starts_with(main.run.name + ": ") || frame == std::string_view::npos || share < 0.1)
      continue;
    found.push_back({fmt::format("It keeps values in local memory: {}.",
                                 line.substr(line.rfind(' ', frame - 1) + 1)),
                     "Index register arrays by compile-time constants only, and shrink each "
                     "thread's tile until nothing spills.",
                     share});
  }
}

// These read counters.

void look_at_accesses(const Counters& counters, Findings& found) {
  const double all_sectors = counters["load_sectors"] + counters["store_sectors"];
  for (const std::string kind : {"load", "store"}) {
    const double used = counters[kind + "_bytes_used"] / 100;
    const double per_request = counters[kind + "_sectors"] / counters[kind + "_requests"];
    // A value that a whole warp shares uses little of its one sector, and costs little.
    if (!(used > 0 && used < 0.6 && per_request > 3)) continue;
    found.push_back({fmt::format("Global {}s are not coalesced: a request touches {:.1f} sectors, "
                                 "and uses {:.0f}% of their bytes.",
                                 kind, per_request, 100 * used),
                     "Let neighbouring threads take neighbouring addresses, and change the layout "
                     "through shared memory where they cannot.",
                     (1 - used) * counters[kind + "_sectors"] / all_sectors});
  }
  const double conflicts = counters["shared_conflicts"] / counters["shared_wavefronts"];
  if (conflicts > 0.25) {
    found.push_back({fmt::format("Bank conflicts make up {:.0f}% of the shared-memory cycles.",
                                 100 * conflicts),
                     counters["shared_atomics"] > 0
                         ? "Keep several copies of what the atomics add to, in different banks."
                         : "Pad each row by one access, or swizzle the columns by the row.",
                     conflicts * counters["l1"] / 100});
  }
  if (counters["l2_atomics"] > 40) {
    found.push_back(
        {fmt::format("Global atomics keep a slice of L2 busy for {:.0f}% of the time.",
                     counters["l2_atomics"]),
         "Add up within the warp and the block first, and make one atomic for each block.",
         counters["l2_atomics"] / 100});
  }
}

void look_at_traffic(const Observation& seen, const Counters& counters, Findings& found) {
  double moved = 0;
  for (const ProfiledKernel& kernel : seen.kernels) moved += kernel.dram_bytes;
  const double times = moved / seen.compulsory_bytes;
  if (times > 1.3 && counters["dram"] > 30) {
    found.push_back(
        {fmt::format(
             "It moves {:.1f} times the bytes that the task needs to and from device memory.",
             times),
         "Keep what is read again in registers or shared memory, or order the blocks "
         "so that it is still in L2.",
         (1 - 1 / times) * counters["dram"] / 100});
  }
  const bool first_level = counters["l1"] > counters["l2"];
  const double cache = std::max(counters["l1"], counters["l2"]);
  if (cache > 60 && cache > 1.3 * counters["dram"] && cache >= 0.9 * counters["compute"]) {
    found.push_back(
        {fmt::format("{} is {:.0f}% busy, and device memory only {:.0f}%.",
                     first_level ? "L1, with shared memory," : "L2", cache, counters["dram"]),
         first_level ? "Reuse each loaded value from registers for several results, "
                       "and load 16 bytes at a time."
                     : "Use whole 128-byte lines, and share larger tiles within a block.",
         cache / 250});
  }
}

void look_at_stalls(const Counters& counters, Findings& found) {
  struct Stall {
    const char* reason;
    const char* waiting_for;
    const char* remedy;
  };
  constexpr std::array<Stall, 6> kStalls = {
      {{"long_scoreboard", "loads from global memory",
        "Issue several independent 16-byte loads before using the first, or fetch the next tile "
        "asynchronously."},
       {"short_scoreboard", "shared memory, shuffles or special functions",
        "Unroll, so that other work stands between such an instruction and the use of its result."},
       {"barrier", "barriers",
        "Use fewer barriers or smaller blocks, and give the warps equal work between them."},
       {"lg_throttle", "room to issue global accesses", "Make fewer and wider accesses."},
       {"wait", "the result of the instruction before",
        "Interleave several independent chains of arithmetic in each thread."},
       {"no_instruction", "instructions to be fetched",
        "Unroll less, so that the hot code fits the instruction cache."}}};
  // A stall is a symptom, so it weighs less than a cause.
  const double unused = 1 - std::max(counters["compute"], counters["memory"]) / 100;
  for (const Stall& stall : kStalls) {
    const double share = counters.stall_share(stall.reason);
    if (share < 0.25 || unused < 0.2) continue;
    found.push_back(
        {fmt::format("Warps spend {:.0f}% of their waiting on {}.", 100 * share, stall.waiting_for),
         stall.remedy, share * unused / 2});
  }
}

void look_at_instructions(const Observation& seen, const Counters& counters, Findings& found) {
  if (const double active = counters["active_threads"]; active > 0 && active < 22) {
    found.push_back(
        {fmt::format("Only {:.0f} of a warp's 32 threads are active in an average instruction.",
                     active),
         "Let a warp's threads take the same branches, and loops of the same length.",
         (1 - active / 32) * std::max(counters["issue_slots"], 30.0) / 100});
  }
  if (counters["f64_pipe"] > 20 && seen.precision != ElementType::f64) {
    found.push_back({fmt::format("The f64 unit is {:.0f}% busy, in a task of lower precision.",
                                 counters["f64_pipe"]),
                     "Look for double literals and functions, and use float where accuracy allows.",
                     counters["f64_pipe"] / 100});
  }
  if (counters["special_pipe"] > 50) {
    found.push_back({fmt::format("The unit for special functions and conversions is {:.0f}% busy.",
                                 counters["special_pipe"]),
                     "Share divisions, roots and exponentials between results, or compute some by "
                     "polynomials.",
                     counters["special_pipe"] / 150});
  }
  const double arithmetic =
      std::max({counters["fma_pipe"], counters["f64_pipe"], counters["tensor_pipe"]});
  if (counters["issue_slots"] > 55 && arithmetic < 0.8 * counters["issue_slots"]) {
    found.push_back({fmt::format("It fills {:.0f}% of the issue slots, but multiply-adds only "
                                 "{:.0f}%; the integer unit is {:.0f}% busy.",
                                 counters["issue_slots"], arithmetic, counters["integer_pipe"]),
                     "Take index arithmetic, bounds checks and narrow loads out of the inner loop.",
                     (counters["issue_slots"] - arithmetic) / 100});
  }
}

}  // namespace

std::vector<Finding> all_findings(const Observation& observation, Bottleneck bottleneck) {
  if (const auto& floor = observation.floor;
      floor && observation.us <= kNearFloor * floor->memory_us) {
    return {{fmt::format("It moves the task's bytes at {:.0f}% of a copy's rate.",
                         100 * floor->memory_us / observation.us),
             "Little is left: gain by fusing it with the steps before and after."}};
  }
  Findings found;
  look_at_floor(observation, bottleneck, found);
  look_at_launches(observation, found);
  const ProfiledKernel* main = main_kernel(observation);
  if (main == nullptr) return found;
  look_at_grid(observation, main->run, found);
  if (bottleneck == Bottleneck::latency) look_at_occupancy(observation, *main, found);
  look_at_local_memory(observation, *main, found);
  if (main->counters.empty()) return found;
  look_at_accesses(main->counters, found);
  look_at_traffic(observation, main->counters, found);
  look_at_stalls(main->counters, found);
  look_at_instructions(observation, main->counters, found);
  return found;
}

}  // namespace hone
