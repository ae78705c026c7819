#include "project/emptied.h"

#include "project/tree.h"
#include "task/outline.h"
#include "task/project_format.h"
#include "task/regions.h"
#include "util/text.h"

namespace hone {
namespace {

constexpr size_t kMostKernels = 4;
constexpr const char* kReturnZero = "\n#ifdef __cplusplus\nreturn {};\n#else\nreturn 0;\n#endif\n";

bool returns_nothing(const Declaration& function) {
  const std::string_view head = function.head();
  const std::string_view type = head.substr(0, head.find(function.names.at(0)));
  return contains_name(type, "void") && !contains(type, "*");
}

// Empty if `text` defines none that `chosen` takes.
template <typename Choice>
std::string with_functions_emptied(const std::string& text, const Choice& chosen) {
  std::string result;
  size_t done = 0;
  for (const Declaration& found : outline(text)) {
    if (found.kind != Declaration::Kind::function || !chosen(found)) continue;
    const size_t open = found.body.data() - text.data() + 1;
    result += text.substr(done, open - done);
    result += returns_nothing(found) ? "return;" : kReturnZero;
    done = open;
  }
  return done == 0 ? "" : result + text.substr(done);
}

// Inside a function, `for (...) {` looks like one too.
bool holds_statements(const Project& project, const Region& region) {
  if (is_fortran_file(region.file)) return true;
  const std::string file = read_text_or_throw(fs::path(project.root) / region.file);
  const std::vector<Declaration> declarations = outline(file);
  return std::any_of(declarations.begin(), declarations.end(), [&](const Declaration& found) {
    return found.first_line < region.first_line && region.last_line < found.last_line;
  });
}

}  // namespace

std::string plain_name(std::string_view kernel) {
  kernel = kernel.substr(0, kernel.find('<'));
  return std::string(kernel.substr(kernel.rfind(':') + 1));
}

std::vector<Emptied> emptied_candidates(const Project& project,
                                        const std::vector<KernelRun>& launched) {
  const std::vector<std::string> originals = read_regions(project);
  std::vector<Emptied> candidates;
  std::set<std::string> seen = {""};
  for (const KernelRun& kernel : launched) {
    const std::string name = plain_name(kernel.name);
    if (candidates.size() == kMostKernels || !seen.insert(name).second) continue;
    const auto is_it = [&](const Declaration& found) { return found.names[0] == name; };
    std::vector<std::string> texts = originals;
    for (std::string& text : texts) {
      if (std::string emptied = with_functions_emptied(text, is_it); !emptied.empty())
        text = emptied;
    }
    if (texts != originals)
      candidates.push_back({"the kernel `" + name + "`", join_regions(project.regions, texts)});
  }
  if (!candidates.empty()) return candidates;
  // A helper that returns nonsense may crash the program, which would show nothing about its
  // results.
  for (const bool helpers_too : {false, true}) {
    const auto chosen = [&](const Declaration& found) {
      return helpers_too || returns_nothing(found);
    };
    std::vector<std::string> texts = originals;
    for (size_t i = 0; i < texts.size(); ++i) {
      const std::string emptied = holds_statements(project, project.regions[i])
                                      ? "\n"
                                      : with_functions_emptied(texts[i], chosen);
      if (!emptied.empty()) texts[i] = emptied;
    }
    if (texts != originals) return {{"the regions' code", join_regions(project.regions, texts)}};
  }
  return {};
}

}  // namespace hone
