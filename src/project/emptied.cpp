#include "project/emptied.h"

#include "task/outline.h"
#include "task/project_format.h"
#include "task/regions.h"
#include "util/text.h"

namespace hone {
namespace {

constexpr size_t kMostKernels = 4;

bool returns_nothing(const Declaration& function) {
  const std::string_view head = function.head();
  const std::string_view type = head.substr(0, head.find(function.names.at(0)));
  return contains_name(type, "void") && !contains(type, "*");
}

// Empty if `text` defines none of them. An empty name stands for any.
std::string with_functions_emptied(const std::string& text, const std::string& name) {
  std::string result;
  size_t done = 0;
  for (const Declaration& found : outline(text)) {
    if (found.kind != Declaration::Kind::function || (!name.empty() && found.names[0] != name))
      continue;
    const size_t open = found.body.data() - text.data() + 1;
    const bool is_c = contains_name(found.head(), "int") || contains_name(found.head(), "double") ||
                      contains_name(found.head(), "float");
    result += text.substr(done, open - done);
    result += returns_nothing(found) ? "return;" : is_c ? "return 0;" : "return {};";
    done = open;
  }
  return done == 0 ? "" : result + text.substr(done);
}

// Inside a function, `for (...) {` looks like one too.
bool is_inside_a_declaration(const Project& project, const Region& region) {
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
    std::vector<std::string> texts = originals;
    for (std::string& text : texts) {
      if (std::string emptied = with_functions_emptied(text, name); !emptied.empty())
        text = emptied;
    }
    if (texts != originals)
      candidates.push_back({"the kernel `" + name + "`", join_regions(project.regions, texts)});
  }
  if (!candidates.empty()) return candidates;
  std::vector<std::string> texts = originals;
  for (size_t i = 0; i < texts.size(); ++i) {
    if (is_inside_a_declaration(project, project.regions[i])) {
      texts[i] = ";\n";
    } else if (std::string emptied = with_functions_emptied(texts[i], ""); !emptied.empty()) {
      texts[i] = emptied;
    }
  }
  if (texts == originals) return {};
  return {{"the regions' code", join_regions(project.regions, texts)}};
}

}  // namespace hone
