#include "compile/diagnostics.h"

#include <cxxabi.h>

#include <cstdlib>
#include <memory>

#include "util/text.h"

namespace hone {
namespace {

constexpr size_t kMaxErrorLines = 40;
constexpr size_t kMaxLineBytes = 300;
constexpr size_t kMaxNameBytes = 100;
constexpr size_t kMaxKernels = 16;

std::string_view after(std::string_view line, std::string_view marker) {
  return line.substr(line.find(marker) + marker.size());
}

}  // namespace

std::string kernel_name(const std::string& mangled) {
  const std::unique_ptr<char, decltype(&std::free)> readable(
      abi::__cxa_demangle(mangled.c_str(), nullptr, nullptr, nullptr), &std::free);
  if (!readable) return shorten(mangled, kMaxNameBytes);
  std::string name = replace_all(readable.get(), "(anonymous namespace)::", "");
  if (name.starts_with("void ")) name.erase(0, 5);
  return shorten(name.substr(0, name.rfind('(')), kMaxNameBytes);
}

std::string condense_errors(std::string_view log) {
  std::vector<std::string> lines;
  bool in_warning = false;
  for (const std::string_view line : split_lines(log)) {
    if (trim(line).empty() || line.starts_with("ptxas info") ||
        contains(line, "bytes stack frame") || line.starts_with("Remark:")) {
      continue;
    }
    // The quoted source under a message is indented.
    if (!line.starts_with(' ')) in_warning = contains(line, ": warning");
    if (!in_warning && lines.size() < kMaxErrorLines) lines.push_back(shorten(line, kMaxLineBytes));
  }
  return join(lines, "\n");
}

std::string summarize_resources(std::string_view log) {
  std::vector<std::string> lines;
  std::string kernel;
  std::string spills;
  for (const std::string_view line : split_lines(log)) {
    if (lines.size() == kMaxKernels) break;
    if (contains(line, "Compiling entry function '")) {
      kernel = kernel_name(std::string(split(after(line, "'"), '\'')[0]));
      spills.clear();
    } else if (contains(line, "bytes stack frame") && !trim(line).starts_with("0 bytes")) {
      spills = ", " + std::string(trim(line));
    } else if (line.starts_with("ptxas info") && contains(line, ": Used ")) {
      lines.push_back(kernel);
      lines.back().append(": ").append(after(line, ": Used ")).append(spills);
    } else if (line.starts_with("ptxas") && contains(line, "Performance Loss")) {
      lines.push_back(shorten(line, kMaxLineBytes));
    }
  }
  return join(lines, "\n");
}

std::vector<std::string> parse_dependencies(std::string_view rule) {
  std::vector<std::string> paths;
  if (!contains(rule, ":")) return paths;
  // An escaped space belongs to its path; a path holds no NUL, so that can stand in for it.
  constexpr std::string_view kKeptSpace("\0", 1);
  const std::string words =
      replace_all(replace_all(after(rule, ":"), "\\\n", " "), "\\ ", kKeptSpace);
  for (const std::string& word : split_words(words))
    paths.push_back(replace_all(word, kKeptSpace, " "));
  return paths;
}

}  // namespace hone
