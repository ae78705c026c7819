#include "init/fortran_units.h"

#include <cctype>

#include "task/outline.h"
#include "util/text.h"

namespace hone {
namespace {

constexpr size_t kMarkColumn = 5;
constexpr size_t kFixedWidth = 72;
constexpr std::string_view kUnitKinds = "module subroutine function program interface type";

struct Statement {
  std::string text;
  size_t first_line;
  size_t last_line;
};

// Up to its comment, with the strings blanked. `quote` is the one that is open, or 0.
std::string code_of(std::string_view line, char& quote) {
  std::string code;
  for (const char character : line) {
    if (quote == 0 && character == '!') break;
    const bool is_text = quote != 0 || character == '\'' || character == '"';
    if (is_text) quote = quote == 0 ? character : quote == character ? '\0' : quote;
    code.push_back(is_text && character != '&' ? ' ' : character);
  }
  return code;
}

std::vector<Statement> statements_of(std::string_view source) {
  std::vector<Statement> statements;
  const auto lines = split_lines(source);
  std::string joined;
  size_t first = 0;
  char quote = 0;
  for (size_t i = 0; i < lines.size(); ++i) {
    const std::string_view line = trim(lines[i]);
    if (line.empty() || line.starts_with('#') || line.starts_with('!')) continue;
    if (joined.empty()) first = i;
    joined += line.starts_with('&') ? "" : " ";
    joined += code_of(line.substr(line.starts_with('&') ? 1 : 0), quote);
    if (trim(joined).ends_with('&')) {
      joined.resize(joined.rfind('&'));
      continue;
    }
    // The tokenizer would take // for a comment.
    const std::string plain = replace_all(lower_case(joined), "//", "/ /");
    for (const std::string_view part : split(plain, ';')) {
      const size_t start = part.find_first_not_of("0123456789 \t");
      if (start != std::string_view::npos)
        statements.push_back({std::string(trim(part.substr(start))), first, i});
    }
    joined.clear();
    quote = 0;
  }
  return statements;
}

bool is_end(Words words) {
  if (words.empty() || !words[0].text.starts_with("end") || has_word(words, "=")) return false;
  if (words[0].text != "end") return is_among(words[0].text.substr(3), kUnitKinds);
  return words.size() == 1 || is_among(words[1].text, kUnitKinds) || word_at(words, 2) == "data";
}

std::optional<FortranUnit> unit_opened_by(const std::string& statement, Words words) {
  if (words.empty() || find_outside_brackets(words, "=") < words.size()) return std::nullopt;
  const auto unit = [&](std::string_view kind, std::string_view name) {
    return FortranUnit{std::string(kind), std::string(name), statement};
  };
  for (const std::string_view kind : {"subroutine", "function"}) {
    const std::string_view name = word_at(words, find_outside_brackets(words, kind) + 1);
    if (is_identifier(name)) return unit(kind, name);
  }
  const std::string_view first = words[0].text;
  const std::string_view second = word_at(words, 1);
  if (is_among(first, "module program") && words.size() == 2) return unit(first, second);
  if (first == "block" && second == "data") return unit(first, "");
  if (first == "interface" || second == "interface") return unit("interface", "");
  if (first == "type" && !is_among(second, "( is")) return unit(first, words.back().text);
  return std::nullopt;
}

}  // namespace

std::string free_form_of(std::string_view fixed_form) {
  std::vector<std::string> lines;
  std::optional<size_t> last_code;
  for (const std::string_view whole : split_lines(fixed_form)) {
    std::string line(whole);
    if (trim(line).empty() || line[0] == '#' || trim(line)[0] == '!') {
      lines.push_back(line);
      continue;
    }
    if (contains("cC*dD", line.substr(0, 1))) {
      lines.push_back("!" + line.substr(1));
      continue;
    }
    if (const size_t tab = line.find('\t'); tab <= kMarkColumn) {
      const bool goes_on = std::isdigit(static_cast<unsigned char>(line[tab + 1])) != 0;
      line.replace(tab, 1, kMarkColumn - tab + (goes_on ? 0 : 1), ' ');
    }
    line.resize(std::clamp(line.size(), kMarkColumn + 1, kFixedWidth), ' ');
    const bool continues = last_code && line[kMarkColumn] != ' ' && line[kMarkColumn] != '0';
    line[kMarkColumn] = continues ? '&' : ' ';
    if (continues) {
      char quote = 0;
      std::string& before = lines[*last_code];
      before.insert(code_of(before, quote).size(), "&");
    }
    last_code = lines.size();
    lines.push_back(line);
  }
  return join(lines, "\n") + "\n";
}

std::vector<FortranUnit> fortran_units(std::string_view source) {
  std::vector<FortranUnit> units;
  std::optional<size_t> open;
  for (const Statement& statement : statements_of(source)) {
    const auto words = words_of(statement.text);
    if (is_end(words)) {
      if (!open) continue;
      units[*open].last_line = statement.last_line;
      open = units[*open].parent;
    } else if (auto unit = unit_opened_by(statement.text, words)) {
      unit->parent = open;
      unit->first_line = unit->last_line = statement.first_line;
      open = units.size();
      units.push_back(std::move(*unit));
    } else if (open) {
      units[*open].statements.push_back(statement.text);
      units[*open].uses.merge(identifiers_in(statement.text));
    }
  }
  return units;
}

}  // namespace hone
