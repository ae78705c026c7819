#include "model/edits.h"

#include <fmt/format.h>

#include "util/text.h"

namespace hone {
namespace {

using Lines = std::vector<std::string>;

struct Edit {
  Lines search;
  Lines replacement;
};

// Models miscount the marks. A line with anything else on it, such as a comment, is no marker.
bool is_marker(std::string_view line, char mark, std::string_view word) {
  constexpr size_t kLeastMarks = 5;
  line = trim(line);
  const size_t marks = std::min(line.find_first_not_of(mark), line.size());
  return marks >= kLeastMarks && trim(line.substr(marks)) == word;
}

bool opens(std::string_view line) { return is_marker(line, '<', "SEARCH"); }
bool closes(std::string_view line) { return is_marker(line, '>', "REPLACE"); }

Result<std::vector<Edit>> edits_in(std::string_view reply) {
  std::vector<Edit> edits;
  enum class Part { outside, search, replacement };
  Part part = Part::outside;
  const auto malformed = [&] {
    return fail(fmt::format(
        "edit {} is not SEARCH, one line of =======, and REPLACE, so no edit was applied",
        edits.size() + (part == Part::outside ? 1 : 0)));
  };
  for (const std::string_view line : split_lines(reply)) {
    if (opens(line)) {
      if (part != Part::outside) return malformed();
      edits.emplace_back();
      part = Part::search;
    } else if (closes(line)) {
      if (part != Part::replacement) return malformed();
      part = Part::outside;
    } else if (part != Part::outside && is_marker(line, '=', "")) {
      if (part != Part::search) return malformed();
      part = Part::replacement;
    } else if (part != Part::outside) {
      (part == Part::search ? edits.back().search : edits.back().replacement).emplace_back(line);
    }
  }
  if (part != Part::outside) return malformed();
  return edits;
}

template <typename Same>
std::vector<size_t> places_of(const Lines& search, const Lines& lines, const Same& same) {
  std::vector<size_t> places;
  for (size_t at = 0; at + search.size() <= lines.size() && places.size() < 2; ++at) {
    if (std::equal(search.begin(), search.end(), &lines[at], same)) places.push_back(at);
  }
  return places;
}

std::vector<size_t> places_within_lines(const std::string& part, const std::string& text) {
  const auto joins = [&](size_t at) {
    return at > 0 && at < text.size() && is_name_character(text[at - 1]) &&
           is_name_character(text[at]);
  };
  std::vector<size_t> places;
  for (size_t at = text.find(part); at != std::string::npos && places.size() < 2;
       at = text.find(part, at + 1)) {
    if (!joins(at) && !joins(at + part.size())) places.push_back(at);
  }
  return places;
}

std::string indentation_of(const Lines& lines, size_t first) {
  while (trim(lines[first]).empty()) ++first;
  return lines[first].substr(0, lines[first].find_first_not_of(" \t"));
}

Result<std::string> apply_one(const Edit& edit, std::string text) {
  const std::string sought(trim(join(edit.search, "\n")));
  if (sought.empty()) return fail("has an empty SEARCH");
  const auto views = split(text, '\n');
  Lines lines(views.begin(), views.end());
  std::vector<size_t> places = places_of(edit.search, lines, std::equal_to<>());
  if (places.empty()) {
    places = places_of(edit.search, lines, [](const std::string& left, const std::string& right) {
      return trim(left) == trim(right);
    });
  }
  const bool whole_lines = !places.empty();
  if (!whole_lines) places = places_within_lines(sought, text);
  if (places.size() != 1) {
    return fail(fmt::format("matches {} (`{}`)", places.empty() ? "nowhere" : "more than one place",
                            shorten(first_line(sought), 80)));
  }
  if (!whole_lines)
    return text.replace(places[0], sought.size(), trim(join(edit.replacement, "\n")));

  const std::string given = indentation_of(edit.search, 0);
  const std::string actual = indentation_of(lines, places[0]);
  Lines replacement = edit.replacement;
  for (std::string& line : replacement) {
    if (!line.empty() && line.starts_with(given)) line.replace(0, given.size(), actual);
  }
  const auto first = lines.begin() + static_cast<ptrdiff_t>(places[0]);
  lines.insert(lines.erase(first, first + static_cast<ptrdiff_t>(edit.search.size())),
               replacement.begin(), replacement.end());
  return join(lines, "\n");
}

}  // namespace

bool has_edits(std::string_view text) {
  const auto lines = split_lines(text);
  return std::any_of(lines.begin(), lines.end(), opens);
}

std::string_view after_last_edit(std::string_view text) {
  const auto lines = split_lines(text);
  const auto last = std::find_if(lines.rbegin(), lines.rend(), closes);
  return last == lines.rend() ? "" : text.substr(last->data() + last->size() - text.data());
}

Result<std::string> apply_edits(const std::string& source, std::string_view reply) {
  const auto edits = edits_in(reply);
  if (!edits) return fail(edits.error());
  std::string text = source;
  for (size_t i = 0; i < edits->size(); ++i) {
    auto edited = apply_one((*edits)[i], std::move(text));
    if (!edited)
      return fail(fmt::format("edit {} {}, so no edit was applied", i + 1, edited.error()));
    text = std::move(*edited);
  }
  if (text == source) return fail("the edits change nothing");
  return text;
}

}  // namespace hone
