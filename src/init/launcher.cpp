#include "init/launcher.h"

#include <fmt/format.h>

#include "init/words.h"
#include "task/libraries.h"
#include "task/source_file.h"
#include "util/text.h"

namespace hone {
namespace {

constexpr std::string_view kWaits =
    "cudaDeviceSynchronize cudaThreadSynchronize cudaStreamSynchronize";

bool is_on_device(Words copy) { return has_word(copy, "cudaMemcpyDeviceToDevice"); }

// The first call that a graph of kernels, memsets and copies on the device cannot hold.
std::string call_needing_host(Words words) {
  for (size_t i = 0; i < words.size(); ++i) {
    const std::string_view word = words[i].text;
    const bool copies = word.starts_with("cudaMemcpy") && word_at(words, i + 1) == "(";
    if ((copies && !is_on_device(inside(words, i + 1))) || word.starts_with("cudaMalloc") ||
        word.starts_with("cudaFree") || word.starts_with("cudaHostAlloc") ||
        is_among(word,
                 "cudaEventSynchronize cudaEventElapsedTime cudaMemPrefetchAsync thrust "
                 "cublasCreate cufftPlan1d cufftPlan2d cufftPlan3d cufftPlanMany")) {
      return std::string(word);
    }
  }
  return "";
}

// The operand of a copy that lies on the host.
Words host_side(std::string_view function, Words arguments) {
  const auto operands = split_at(arguments, ",");
  if (operands.size() < 3 || is_on_device(arguments)) return {};
  if (has_word(arguments, "cudaMemcpyDeviceToHost") || contains(function, "FromSymbol"))
    return operands[0];
  if (!has_word(arguments, "cudaMemcpyHostToDevice") && !contains(function, "ToSymbol")) return {};
  return operands[contains(function, "2D") ? 2 : 1];
}

void refuse_host_arrays(const Routine& routine, Words body) {
  for (const Parameter& parameter : routine.parameters) {
    if (!parameter.is_array() || parameter.passing == Passing::device_global) continue;
    bool on_host =
        parameter.passing != Passing::directly && parameter.passing != Passing::global_pointer;
    for (size_t i = 0; i < body.size() && !on_host; ++i) {
      const std::string_view word = body[i].text;
      on_host = word == parameter.own_name
                    ? (word_at(body, i + 1) == "[" && word_at(body, i - 1) != "&") ||
                          (word_at(body, i - 1) == "*" && is_among(word_at(body, i - 2), "; { } ="))
                    : word.starts_with("cudaMemcpy") &&
                          has_word(host_side(word, inside(body, i + 1)), parameter.own_name);
    }
    if (!on_host) continue;
    throw UsageError(fmt::format(
        "`{}` has `{}` in host memory, and a task's arrays are on the device already. Move the "
        "launches into a function that takes device pointers and name it with --function, or give "
        "the whole program with --project",
        routine.name, parameter.own_name));
  }
}

// A header that only main() needed would make the start break the task's rules.
void settle_libraries(Routine& routine) {
  std::set<std::string> names;
  for (const Token& token : words_with_macros(routine.source)) names.emplace(token.text);
  Edits edits(routine.source);
  for (const VendorLibrary& library : kVendorLibraries) {
    const bool used = std::any_of(names.begin(), names.end(), [&](const std::string& name) {
      return library.name == "cub" ? name == "cub" : name.starts_with(library.name);
    });
    for (const std::string_view line : split_lines(routine.source)) {
      const std::string_view header = included_name(line);
      const std::string start = std::string(library.name) + (library.name == "cub" ? "/" : "");
      if (header.empty() || !header.substr(1).starts_with(start)) continue;
      if (!used) edits.replace(line, "");
      if (used && !is_one_of(library.name, routine.libraries))
        routine.libraries.emplace_back(library.name);
    }
  }
  routine.source = edits.result();
}

}  // namespace

void adapt_launcher(Routine& routine, std::string_view expanded_body) {
  refuse_host_arrays(routine, words_of(expanded_body));
  settle_libraries(routine);
  const auto words = words_with_macros(routine.source);
  if (const std::string call = call_needing_host(words); !call.empty()) {
    routine.needs_host = true;
    routine.notes.push_back(fmt::format(
        "the launcher uses {}, so the task has host_in_loop: kernels are timed by the host's "
        "clock, with that call's cost. For GPU times, move it out of the launcher",
        call));
    return;
  }
  Edits edits(routine.source);
  for (size_t i = 0; i < words.size(); ++i) {
    const std::string_view word = words[i].text;
    const size_t close = word_at(words, i + 1) == "(" ? closer_of(words, i + 1) : words.size();
    if (close == words.size()) continue;
    // An error check around the call still has something to check.
    if (is_among(word, kWaits))
      edits.replace(text_of(Words(words).subspan(i, close - i + 1)), "cudaPeekAtLastError()");
    if (is_among(word, "cudaMemset cudaMemset2D cudaMemcpy cudaMemcpy2D cudaMemcpyToSymbol"))
      edits.replace(word, std::string(word) + "Async");
  }
  std::string adapted = edits.result();
  if (adapted != routine.source) {
    routine.notes.emplace_back(
        "the launcher no longer waits for the device, since hone captures it into a graph");
  }
  routine.source = std::move(adapted);
}

}  // namespace hone
