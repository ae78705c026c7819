#pragma once

#include <map>
#include <string>

#include "util/files.h"

namespace hone {

using Fields = std::map<std::string, std::string>;

// The files under prompts/, each of which the user may replace.
class PromptTemplates {
 public:
  explicit PromptTemplates(Fields replacements) : replacements_(std::move(replacements)) {}

  // The Markdown files of a folder, checked against the ones they replace.
  static Fields read_replacements(const fs::path& folder);

  // Fills each {{name}} in one pass, so that braces in a field's own text stay as they are.
  std::string render(const std::string& file, const Fields& fields = {}) const;

 private:
  Fields replacements_;
};

}  // namespace hone
