#include "export/rewriting.h"

#include "util/text.h"

namespace hone {

Rewriter::Rewriter(std::string_view source, Macros macros) : source_(source) {
  for (const Token& token : tokenize(source)) {
    if (macros == Macros::words && token.is_directive() &&
        trim(token.text.substr(1)).starts_with("define")) {
      for (const Token& part : tokenize(token.text.substr(1)))
        tokens_.push_back({part.text, token.line + part.line - 1});
    } else {
      tokens_.push_back(token);
    }
  }
}

size_t Rewriter::find(size_t index, std::initializer_list<std::string_view> words) const {
  while (index < tokens_.size() && !is_one_of(word(index), words)) ++index;
  return index;
}

void Rewriter::replace(size_t first, size_t last, std::string text) {
  replacements_[first] = {std::min(last, tokens_.size() - 1), std::move(text)};
}

std::string Rewriter::result() const {
  std::string text;
  const char* copied = source_.data();
  for (const auto& [first, replacement] : replacements_) {
    const auto& [last, replaced] = replacement;
    text.append(copied, word(first).data()).append(replaced);
    copied = word(last).data() + word(last).size();
  }
  return text.append(copied, source_.data() + source_.size());
}

}  // namespace hone
