#include "judge/sanitizer_log.h"

#include <array>

#include "util/text.h"

namespace hone {
namespace {

constexpr std::string_view kPrefix = "=========";
constexpr size_t kFindingBytes = 700;

// compute-sanitizer's reports: a line, and the indented ones below it.
std::vector<std::string> reports_in(std::string_view log) {
  std::vector<std::string> reports;
  for (std::string_view line : split_lines(log)) {
    if (!line.starts_with(kPrefix)) continue;
    line.remove_prefix(kPrefix.size());
    if (trim(line).empty() || trim(line) == "COMPUTE-SANITIZER") continue;
    if (line.starts_with("  ") && !reports.empty()) {
      reports.back().append(" ").append(trim(line));
    } else {
      reports.emplace_back(trim(line));
    }
  }
  return reports;
}

// "#0 0x7f.. in run /cache/x/kernel.cpp:7" -> "kernel.cpp:7". Without symbols it is an offset.
std::string_view source_line(std::string_view line) {
  const size_t at = std::min(line.find("kernel.cpp:"), line.find("library.so+"));
  if (at == std::string_view::npos) return "";
  return line.substr(at, line.find_first_of(" )", at) - at);
}

// What went wrong, then each access with the kernel's own line.
std::string host_finding(std::string_view log) {
  constexpr std::array kAccesses = {"read of size", "write of size", "previous ", "atomic "};
  std::vector<std::string> parts;
  bool wants_line = false;
  for (const std::string_view line : split_lines(log)) {
    const std::string text = lower_case(trim(line));
    const size_t title = line.find("Sanitizer: ");
    if (parts.empty() && title != std::string_view::npos &&
        (contains(line, "ERROR: ") || contains(line, "WARNING: "))) {
      const std::string_view rest = line.substr(line.find(' ', title) + 1);
      parts.emplace_back(rest.substr(0, std::min(rest.find(" on "), rest.find(" ("))));
      wants_line = true;
    } else if (parts.empty()) {
      continue;
    } else if (std::any_of(kAccesses.begin(), kAccesses.end(),
                           [&](const char* start) { return text.starts_with(start); })) {
      parts.push_back(text.substr(0, text.find(" at ")));
      wants_line = true;
    } else if (wants_line && !source_line(line).empty()) {
      parts.back().append(" at ").append(source_line(line));
      wants_line = false;
    } else if (contains(text, " is located ") && contains(text, "region")) {
      const std::string place = text.substr(text.find(" is located ") + 12);
      parts.push_back(place.substr(0, place.find(" [")));
      break;
    }
  }
  // Without a line of the kernel, the report is about the sanitizer's own needs.
  const std::string finding = join(parts, "; ");
  return source_line(finding).empty() ? "" : finding;
}

}  // namespace

std::string first_finding(std::string_view log) {
  for (const std::string& report : reports_in(log)) {
    // Only a report about device code names an instruction.
    if (contains(report, "+0x") && !report.starts_with("Internal"))
      return shorten(report, kFindingBytes);
  }
  return shorten(host_finding(log), kFindingBytes);
}

std::string trouble_in(std::string_view log) {
  const std::vector<std::string> reports = reports_in(log);
  if (reports.empty()) return "it wrote no summary";
  return reports.size() == 1 && contains(reports[0], "SUMMARY: 0 ")
             ? ""
             : shorten(reports[0], kFindingBytes);
}

}  // namespace hone
