#include "project/printed.h"

#include <fmt/format.h>

#include <array>
#include <cmath>
#include <ctime>

#include "util/hash.h"
#include "util/text.h"

namespace hone {
namespace {

// A line with more is a row of one array.
constexpr size_t kMostColumns = 16;
constexpr size_t kShownBytes = 100;

constexpr std::array kTimeWords = {"time",      "elapsed",    "took",    "duration", "speedup",
                                   "bandwidth", "throughput", "seconds", "flops",    "latency"};
constexpr std::array kTimeUnits = {"s",  "sec",  "secs", "second",       "seconds",
                                   "ms", "msec", "us",   "usec",         "\xC2\xB5s",
                                   "ns", "min",  "fps",  "milliseconds", "microseconds"};
constexpr std::array kErrorWords = {"err", "diff", "residual", "drift", "deviation"};

struct Number {
  double value = 0;
  double last_digit = 0;  // 0 for an integer
  size_t length = 0;
};

bool is_digit(std::string_view text, size_t at) {
  return at < text.size() && text[at] >= '0' && text[at] <= '9';
}

size_t after_digits(std::string_view text, size_t at) {
  while (is_digit(text, at)) ++at;
  return at;
}

bool is_any(std::string_view text, size_t at, std::string_view choices) {
  return at < text.size() && choices.find(text[at]) != std::string_view::npos;
}

// As C or Fortran prints one, at the start of `text`.
std::optional<Number> read_number(std::string_view text) {
  const size_t first = is_any(text, 0, "+-") ? 1 : 0;
  if (!is_digit(text, first + (is_any(text, first, ".") ? 1 : 0))) return std::nullopt;
  const size_t point = after_digits(text, first);
  size_t end =
      is_any(text, point, ".") && is_digit(text, point + 1) ? after_digits(text, point + 1) : point;
  double power = end > point ? -static_cast<double>(end - point - 1) : 0;
  std::string digits(text.substr(0, end));
  if (const size_t exponent = end + (is_any(text, end + 1, "+-") ? 2 : 1);
      is_any(text, end, "eEdD") && is_digit(text, exponent)) {
    const std::string written(text.substr(end + 1, after_digits(text, exponent) - end - 1));
    power += std::strtod(written.c_str(), nullptr);
    digits += "e" + written;
    end += 1 + written.size();
  }
  // A double cannot hold a long integer, such as a hash, so that stays a word.
  if (end == point && point - first > 15) return std::nullopt;
  return Number{std::strtod(digits.c_str(), nullptr), end == point ? 0 : std::pow(10, power), end};
}

struct Line {
  std::vector<std::string> texts = {""};  // before, between and after the numbers
  std::vector<Number> numbers;
};

Line parse_line(std::string_view text) {
  Line line;
  for (size_t at = 0; at < text.size();) {
    const bool in_word = at > 0 && is_name_character(text[at - 1]) && !is_any(text, at, "+-");
    if (const auto number = in_word ? std::nullopt : read_number(text.substr(at))) {
      line.numbers.push_back(*number);
      line.texts.emplace_back();
      at += number->length;
    } else {
      line.texts.back() += text[at++];
    }
  }
  // Columns are padded to the width of their numbers.
  for (std::string& part : line.texts) part = join(split_words(part), " ");
  return line;
}

// 12:30:05, or the seconds since 1970, change too slowly for three runs to show it.
bool shows_a_clock(const Line& line) {
  constexpr double kDaySeconds = 86400;
  const auto is_now = [](const Number& number) {
    return number.value > 1e9 &&
           std::abs(number.value - static_cast<double>(std::time(nullptr))) < kDaySeconds;
  };
  const auto are_colons = [](const auto& left, const auto& right) {
    return left == ":" && right == ":";
  };
  return std::adjacent_find(line.texts.begin(), line.texts.end(), are_colons) != line.texts.end() ||
         std::any_of(line.numbers.begin(), line.numbers.end(), is_now);
}

Series::Kind kind_of(const std::string& before, const std::string& after) {
  const auto names = [label = lower_case(before)](const auto& words) {
    return std::any_of(words.begin(), words.end(),
                       [&](const char* word) { return contains(label, word); });
  };
  const std::string unit = lower_case(after.substr(0, after.find_first_of(" ,;)].:=")));
  const bool is_label =
      after.size() > unit.size() && is_any(trim(after.substr(unit.size())), 0, "=");
  const bool is_time =
      is_one_of(unit, kTimeUnits) || contains(unit, "/s") || contains(unit, "flop");
  if ((is_time && !is_label) || names(kTimeWords)) return Series::Kind::timing;
  return names(kErrorWords) ? Series::Kind::error : Series::Kind::number;
}

void append(Series& series, double value) {
  series.bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
}

// The line with # for its numbers.
std::string name_of(const std::string& where, const Line& line) {
  const std::string form(trim(replace_all(join(line.texts, " # "), "  ", " ")));
  const std::string shown = shorten(printable(form), kShownBytes);
  return fmt::format("`{}`{} in {}", shown,
                     shown == form ? "" : " (" + hash_of({form}).substr(0, 8) + ")", where);
}

}  // namespace

void add_printed(const std::string& where, std::string_view text, const std::vector<Pattern>& masks,
                 Evidence& evidence) {
  for (const std::string_view raw : split_lines(text)) {
    if (trim(raw).empty()) continue;
    const Line line = parse_line(raw);
    if (shows_a_clock(line) || std::any_of(masks.begin(), masks.end(), [&](const Pattern& mask) {
          return mask.found_in(raw);
        })) {
      evidence["the line " + name_of(where, line)].kind = Series::Kind::timing;
      continue;
    }
    const std::string name = name_of(where, line);
    Series& lines = evidence["the line " + name];
    if (lines.kind != Series::Kind::timing) lines.kind = Series::Kind::lines;
    append(lines, 0);
    for (size_t i = 0; i < line.numbers.size(); ++i) {
      const size_t count = line.numbers.size();
      Series& series =
          evidence[count == 1             ? "the number of " + name
                   : count > kMostColumns ? "the numbers of " + name
                                          : fmt::format("number {} of {}", i + 1, name)];
      if (series.bytes.empty()) series.kind = kind_of(line.texts[i], line.texts[i + 1]);
      const Number& number = line.numbers[i];
      append(series, number.value);
      if (number.last_digit == 0) continue;
      series.last_digit =
          series.whole ? number.last_digit : std::min(series.last_digit, number.last_digit);
      series.whole = false;
    }
  }
}

}  // namespace hone
