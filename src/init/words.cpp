#include "init/words.h"

#include <cctype>

#include "util/text.h"

namespace hone {
namespace {

bool is_digit(char character) { return std::isdigit(static_cast<unsigned char>(character)) != 0; }

bool continues(std::string_view before, std::string_view next) {
  if (before.data() + before.size() != next.data()) return false;
  if (before == ".") return is_digit(next[0]);
  if (is_digit(before[0]) || before[0] == '.') {
    const bool hexadecimal = lower_case(before).starts_with("0x");
    const bool at_exponent = std::tolower(before.back()) == (hexadecimal ? 'p' : 'e');
    if (at_exponent) return next == "-" || next == "+";
    return (before.back() == '-' || before.back() == '+') && is_digit(next[0]);
  }
  return before.size() + next.size() == 2 &&
         is_among({before.data(), 2}, "<= >= == != ++ -- += -= *= /= %= |= &= ^= && || ->");
}

bool opens(std::string_view word) { return word == "(" || word == "[" || word == "{"; }

}  // namespace

std::vector<Token> words_of(std::string_view source) {
  std::vector<Token> words;
  for (const Token& token : tokenize(source)) {
    if (!words.empty() && continues(words.back().text, token.text)) {
      words.back().text = {words.back().text.data(), words.back().text.size() + token.text.size()};
    } else {
      words.push_back(token);
    }
  }
  return words;
}

std::vector<Token> words_with_macros(std::string_view source) {
  std::vector<Token> words;
  for (const Token& token : words_of(source)) {
    if (!token.is_directive()) {
      words.push_back(token);
    } else if (const auto body = words_of(token.text.substr(1)); word_at(body, 0) == "define") {
      words.insert(words.end(), body.begin(), body.end());
    }
  }
  return words;
}

size_t closer_of(Words words, size_t open) {
  size_t depth = 0;
  for (size_t i = open; i < words.size(); ++i) {
    if (opens(words[i].text)) ++depth;
    if (is_among(words[i].text, ") ] }") && --depth == 0) return i;
  }
  return words.size();
}

Words inside(Words words, size_t open) {
  if (!opens(word_at(words, open))) return {};
  return words.subspan(open + 1, closer_of(words, open) - open - 1);
}

size_t find_outside_brackets(Words words, std::string_view mark, size_t from) {
  for (size_t i = from; i < words.size(); ++i) {
    if (words[i].text == mark) return i;
    if (opens(words[i].text)) i = closer_of(words, i);
  }
  return words.size();
}

std::vector<Words> split_at(Words words, std::string_view mark) {
  std::vector<Words> parts;
  for (size_t from = 0; !words.empty() && from <= words.size();) {
    const size_t end = find_outside_brackets(words, mark, from);
    parts.push_back(words.subspan(from, end - from));
    from = end + 1;
  }
  return parts;
}

bool has_word(Words words, std::string_view word) {
  return std::any_of(words.begin(), words.end(),
                     [&](const Token& token) { return token.text == word; });
}

std::string_view text_of(Words words) {
  if (words.empty()) return "";
  return {words.front().text.data(), words.back().text.data() + words.back().text.size()};
}

bool is_among(std::string_view word, std::string_view list) {
  for (size_t at = word.empty() ? list.size() : list.find(word); at < list.size();
       at = list.find(word, at + 1)) {
    const size_t end = at + word.size();
    if ((at == 0 || list[at - 1] == ' ') && (end == list.size() || list[end] == ' ')) return true;
  }
  return false;
}

void Edits::replace(std::string_view part, std::string replacement) {
  edits_[part.data() - source_.data()] = {part.size(), std::move(replacement)};
}

std::string Edits::result() const {
  std::string text;
  size_t done = 0;
  for (const auto& [offset, edit] : edits_) {
    if (offset < done) continue;
    text.append(source_.substr(done, offset - done)).append(edit.second);
    done = offset + edit.first;
  }
  return text.append(source_.substr(done));
}

}  // namespace hone
