#include "compile/flags.h"

#include <fmt/format.h>

#include "task/libraries.h"
#include "task/source_file.h"
#include "util/text.h"

namespace hone {
namespace {

bool is_allowed(std::string_view flag, Target target) {
  std::string pattern(flag);
  const size_t equals = flag.rfind('=');
  if (equals != std::string_view::npos && parse_integer(flag.substr(equals + 1))) {
    pattern = pattern.substr(0, equals) + "=N";
  }
  // nvcc takes most long options with one dash or two.
  const auto allowed = allowed_flags(target);
  return !flag.ends_with("=N") &&
         (is_one_of(pattern, allowed) || is_one_of("-" + pattern, allowed));
}

}  // namespace

std::vector<std::string> host_flags(Language language) {
  return {language == Language::c ? "-std=gnu11" : "-std=gnu++20",
          "-O3",
          "-march=native",
          "-fopenmp",
          "-shared",
          "-fPIC"};
}

std::vector<std::string> nvcc_flags(const CudaToolkit& toolkit, const std::string& architecture) {
  // -arch=sm_90a would add a plain sm_90 pass, which rejects the card's own instructions.
  return {toolkit.major >= 12 ? "-std=c++20" : "-std=c++17",
          "-O3",
          fmt::format("-gencode=arch=compute_{0},code=sm_{0}", architecture),
          "--default-stream=per-thread",
          "--extended-lambda",
          "--expt-relaxed-constexpr",
          "-shared",
          "-Xcompiler=-fPIC"};
}

std::vector<std::string> allowed_flags(Target target) {
  if (target == Target::cpu) {
    return {"-O2",
            "-funroll-loops",
            "-ffp-contract=off",
            "-fno-math-errno",
            "-fno-trapping-math",
            "-fno-signed-zeros",
            "-fassociative-math",
            "-freciprocal-math",
            "-mprefer-vector-width=N"};
  }
  return {"--use_fast_math",
          "--ftz=true",
          "--fmad=false",
          "--prec-div=false",
          "--prec-sqrt=false",
          "--maxrregcount=N",
          "--extra-device-vectorization",
          "-Xptxas=-O2",
          "-Xptxas=-dlcm=ca",
          "-Xptxas=-dlcm=cg"};
}

Result<std::vector<std::string>> requested_flags(std::string_view source, Target target) {
  constexpr std::string_view kMarker = "// flags:";
  std::vector<std::string> flags;
  for (const std::string_view line : split_lines(source)) {
    if (!trim(line).starts_with(kMarker)) continue;
    const auto words = split_words(trim(line).substr(kMarker.size()));
    // An ordinary comment may begin the same way: "// flags: one for each row".
    if (words.empty() || !words[0].starts_with('-')) continue;
    for (const std::string& flag : words) {
      if (!is_allowed(flag, target)) {
        return fail(fmt::format("`// flags:` may not hold {}; it may hold {}", shorten(flag, 60),
                                join(allowed_flags(target), " ")));
      }
      flags.push_back(flag);
    }
  }
  return flags;
}

bool task_allows(const Task& task, std::string_view library) {
  return std::any_of(kVendorLibraries.begin(), kVendorLibraries.end(), [&](const auto& listed) {
    return is_one_of(listed.name, task.libraries) &&
           (listed.name == library || contains_name(listed.built_on, library));
  });
}

std::vector<std::string> link_flags(const Task& task, std::string_view source, Author author) {
  std::vector<std::string> flags;
  for (const std::string_view line : split_lines(source)) {
    const std::string_view name = included_name(line);
    if (name.empty()) continue;
    const std::string path = "/" + std::string(name.substr(1));
    if (path.starts_with("/cuda.h") || path.starts_with("/cudaTypedefs.h"))
      flags.emplace_back("-lcuda");
    for (const VendorLibrary& library : kVendorLibraries) {
      if (!path.starts_with(library.header)) continue;
      if (author == Author::candidate && !task_allows(task, library.name)) continue;
      for (std::string& flag : split_words(library.link_flags)) flags.push_back(std::move(flag));
    }
  }
  return flags;
}

}  // namespace hone
