#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace hone {

std::string_view trim(std::string_view text);
std::vector<std::string_view> split(std::string_view text, char separator);
std::vector<std::string_view> split_lines(std::string_view text);
std::vector<std::string> split_words(std::string_view text);
std::string join(const std::vector<std::string>& parts, std::string_view separator);
std::string replace_all(std::string_view text, std::string_view from, std::string_view to);
std::string lower_case(std::string_view text);

inline bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

template <typename Range, typename Value>
bool is_one_of(const Value& value, const Range& range) {
  return std::find(std::begin(range), std::end(range), value) != std::end(range);
}

bool is_name_character(char character);
bool is_identifier(std::string_view text);
// True if `name` occurs other than inside a longer identifier.
bool contains_name(std::string_view text, std::string_view name);

std::optional<int64_t> parse_integer(std::string_view text);
std::optional<double> parse_number(std::string_view text);

// Drops a byte order mark and turns CRLF into LF.
std::string normalize_newlines(std::string_view text);
// Cuts at a character boundary and marks the cut.
std::string shorten(std::string_view text, size_t max_bytes);
// Replaces control characters other than newline and tab, so foreign text cannot drive a terminal.
std::string printable(std::string_view text);
std::string first_line(std::string_view text);
// A Markdown code block that no backticks inside `text` can close.
std::string fenced(std::string_view text, std::string_view language = "");

// "did you mean `x`?" when one choice is close to `word`, else the list of choices.
std::string suggest(std::string_view word, const std::vector<std::string>& choices);
std::string format_microseconds(double microseconds);

}  // namespace hone
