#include "search/prompt_templates.h"

#include <fmt/format.h>

#include "util/embedded.h"
#include "util/text.h"

namespace hone {
namespace {

constexpr std::string_view kFolder = "prompts/";

template <typename Lookup>
std::string substitute(std::string_view text, const Lookup& lookup) {
  std::string result;
  for (size_t open = text.find("{{"); open != std::string_view::npos; open = text.find("{{")) {
    const size_t close = text.find("}}", open);
    if (close == std::string_view::npos) break;
    const std::string name(text.substr(open + 2, close - open - 2));
    if (is_identifier(name)) {
      result.append(text.substr(0, open)).append(lookup(name));
      text.remove_prefix(close + 2);
    } else {
      result.append(text.substr(0, open + 1));
      text.remove_prefix(open + 1);
    }
  }
  return result.append(text);
}

std::vector<std::string> field_names(std::string_view text) {
  std::vector<std::string> names;
  substitute(text, [&](const std::string& name) { return names.emplace_back(name); });
  return names;
}

std::string shipped(const std::string& file) { return embedded_file(std::string(kFolder) + file); }

}  // namespace

Fields PromptTemplates::read_replacements(const fs::path& folder) {
  if (!fs::is_directory(folder))
    throw UsageError("--prompts: " + folder.string() + " is not a folder");
  std::vector<std::string> files;
  for (const auto& entry : embedded_files()) {
    if (entry.first.starts_with(kFolder)) files.push_back(entry.first.substr(kFolder.size()));
  }
  Fields replacements;
  for (const auto& entry : fs::directory_iterator(folder)) {
    if (entry.path().extension() != ".md") continue;
    const std::string file = entry.path().filename();
    if (!is_one_of(file, files)) {
      throw UsageError(
          fmt::format("{} replaces no prompt; {}", entry.path().string(), suggest(file, files)));
    }
    replacements[file] = read_text_or_throw(entry.path());
    auto offered = field_names(shipped(file));
    if (is_one_of("kernel", offered)) {
      for (std::string& name : field_names(shipped("kernel.md")))
        offered.push_back(std::move(name));
    }
    for (const std::string& name : field_names(replacements[file])) {
      if (is_one_of(name, offered)) continue;
      throw UsageError(fmt::format("{}: unknown field `{}`; {}", entry.path().string(), name,
                                   suggest(name, offered)));
    }
  }
  return replacements;
}

std::string PromptTemplates::render(const std::string& file, const Fields& fields) const {
  const auto replaced = replacements_.find(file);
  const std::string text = replaced != replacements_.end() ? replaced->second : shipped(file);
  return std::string(
      trim(substitute(text, [&](const std::string& name) { return fields.at(name); })));
}

}  // namespace hone
