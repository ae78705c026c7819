#include "compile/standalone.h"

#include <fmt/format.h>

#include "compile/flags.h"
#include "task/source_file.h"
#include "util/embedded.h"
#include "util/text.h"

namespace hone {
namespace {

constexpr std::string_view kHeaderEnd =
    "// End of what hone adds to let this file stand alone.\n\n";

std::string compile_line(const Task& task, const std::string& source, const Builder& builder) {
  const bool cuda = task.target == Target::cuda;
  std::vector<std::string> words =
      cuda ? nvcc_flags(builder.toolchain().require_cuda(), builder.architecture())
           : host_flags(Language::cpp);
  const auto requested = requested_flags(source, task.target).value();
  words.insert(words.end(), requested.begin(), requested.end());
  words.insert(words.end(), {"best" + task.kernel_extension(), "-o", "best.so"});
  for (std::string& flag : link_flags(task, source, Author::candidate)) {
    words.push_back(std::move(flag));
  }
  return (cuda ? "nvcc " : "g++ ") + join(words, " ");
}

}  // namespace

std::string with_hone_headers(std::string_view source) {
  std::string result;
  for (const std::string_view line : split_lines(source)) {
    const std::string_view name = included_name(line);
    const std::string path =
        name.empty() ? "" : fmt::format("runtime/{}", name.substr(1, name.size() - 2));
    result += embedded_files().contains(path) ? embedded_file(path) : std::string(line) + "\n";
  }
  return result;
}

std::string standalone_source(const Task& task, const std::string& source, const Builder& builder) {
  std::string header = fmt::format("// {}\n", compile_line(task, source, builder));
  bool needs_types = false;
  for (const ElementType precision : task.precisions) {
    needs_types |= uses_16_bit_types(task, precision);
    if (precision == task.precisions.front()) continue;
    header +=
        fmt::format("// For {}, add -DHONE_REAL={}\n", kTypeNames[precision], cpp_name(precision));
  }
  header += "#include <cstddef>\n#include <cstdint>\n";
  if (needs_types) header += "#include <hone/types.h>\n";
  header += fmt::format(
      "#ifndef HONE_REAL\n#define HONE_REAL {}\n#endif\n#ifndef real\nusing real = "
      "HONE_REAL;\n#endif\n",
      cpp_name(task.precisions.front()));
  return with_hone_headers(header.append(kHeaderEnd) + without_standalone_header(source));
}

std::string without_standalone_header(const std::string& source) {
  const size_t end = source.find(kHeaderEnd);
  const bool has_header = source.starts_with("// nvcc ") || source.starts_with("// g++ ");
  return has_header && end != std::string::npos ? source.substr(end + kHeaderEnd.size()) : source;
}

}  // namespace hone
