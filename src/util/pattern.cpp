#include "util/pattern.h"

#include <algorithm>
#include <array>

namespace hone {

Result<Pattern> Pattern::parse(const std::string& text) {
  auto compiled = std::make_unique<regex_t>();
  if (const int error =
          regcomp(compiled.get(), text.c_str(), REG_EXTENDED | REG_NOSUB | REG_NEWLINE)) {
    std::array<char, 128> reason{};
    regerror(error, compiled.get(), reason.data(), reason.size());
    return fail("`" + text + "` is no regular expression: " + reason.data());
  }
  Pattern pattern;
  pattern.compiled_ = {compiled.release(), [](regex_t* owned) {
                         regfree(owned);
                         delete owned;
                       }};
  return pattern;
}

bool Pattern::found_in(std::string_view text) const {
  std::string terminated(text);
  std::replace(terminated.begin(), terminated.end(), '\0', '\n');
  return regexec(compiled_.get(), terminated.c_str(), 0, nullptr, 0) == 0;
}

}  // namespace hone
