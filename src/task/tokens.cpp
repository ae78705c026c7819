#include "task/tokens.h"

#include <cctype>

#include "util/text.h"

namespace hone {
namespace {

constexpr size_t kNone = std::string_view::npos;

// Each of these takes the text from a token's start on, and gives the token's length.

size_t through(std::string_view rest, std::string_view ending, size_t from) {
  const size_t at = rest.find(ending, from);
  return at == kNone ? rest.size() : at + ending.size();
}

size_t line_length(std::string_view rest) {
  size_t end = rest.find('\n');
  while (end != kNone && trim(rest.substr(0, end)).ends_with('\\') &&
         rest.find('\n', rest.rfind('\\', end)) == end) {
    end = rest.find('\n', end + 1);
  }
  return std::min(end, rest.size());
}

// A comment that opens on the line may close on a later one.
size_t directive_length(std::string_view rest) {
  const size_t length = line_length(rest);
  const size_t comment = rest.substr(0, length).rfind("/*");
  const bool runs_on = comment != kNone && rest.find("*/", comment) >= length &&
                       rest.substr(0, comment).find("//") == kNone;
  return runs_on ? through(rest, "*/", comment) : length;
}

size_t quoted_length(std::string_view rest) {
  size_t at = 1;
  while (at < rest.size() && rest[at] != rest[0] && rest[at] != '\n')
    at += rest[at] == '\\' ? 2 : 1;
  return std::min(at + 1, rest.size());
}

size_t word_length(std::string_view rest) {
  const bool number = std::isdigit(static_cast<unsigned char>(rest[0])) != 0;
  size_t at = 1;
  while (at < rest.size() &&
         (is_name_character(rest[at]) || (number && (rest[at] == '.' || rest[at] == '\'')))) {
    ++at;
  }
  return at;
}

size_t length_of(std::string_view rest) {
  if (rest.starts_with("//")) return line_length(rest);
  if (rest.starts_with("/*")) return through(rest, "*/", 2);
  if (rest[0] == '#') return directive_length(rest);
  if (const size_t open = rest.starts_with("R\"") ? rest.find('(') : kNone; open != kNone)
    return through(rest, ")" + std::string(rest.substr(2, open - 2)) + "\"", open);
  if (rest[0] == '"' || rest[0] == '\'') return quoted_length(rest);
  if (is_name_character(rest[0])) return word_length(rest);
  if (rest.starts_with("<<<") || rest.starts_with(">>>")) return 3;
  return rest.starts_with("::") ? 2 : 1;
}

}  // namespace

std::vector<Token> tokenize(std::string_view source) {
  std::vector<Token> tokens;
  size_t line = 1;
  while (!source.empty()) {
    const std::string_view text = source.substr(0, length_of(source));
    if (!trim(text).empty() && !text.starts_with("//") && !text.starts_with("/*"))
      tokens.push_back({text, line});
    line += std::count(text.begin(), text.end(), '\n');
    source.remove_prefix(text.size());
  }
  return tokens;
}

size_t closing_bracket(const std::vector<Token>& tokens, size_t open) {
  const std::string_view opener = tokens.at(open).text;
  const std::string_view closer = opener == "(" ? ")" : opener == "[" ? "]" : "}";
  size_t depth = 0;
  for (size_t i = open; i < tokens.size(); ++i) {
    if (tokens[i].text == opener) ++depth;
    if (tokens[i].text == closer && --depth == 0) return i;
  }
  return tokens.size() - 1;
}

}  // namespace hone
