#include "init/c_needs.h"

#include <fmt/format.h>

#include "util/text.h"

namespace hone {
namespace {

using Declarations = std::vector<const Declaration*>;

bool is_function(const Declaration& one) { return one.kind == Declaration::Kind::function; }

bool runs_on_device(const Declaration& function) {
  return contains_name(function.head(), "__global__") ||
         contains_name(function.head(), "__device__");
}

std::vector<std::string> names_of(const Declarations& functions) {
  std::vector<std::string> names;
  for (const Declaration* function : functions) names.push_back(function->names[0]);
  return names;
}

template <typename Test>
Declarations those_of(Declarations functions, const Test& test) {
  std::erase_if(functions, [&](const Declaration* function) { return !test(*function); });
  return functions;
}

Declarations launchers_among(const Declarations& functions, std::string_view kernel) {
  return those_of(functions, [&](const Declaration& function) {
    const bool launches = contains(function.body, "<<<") || contains(function.body, "cudaLaunch");
    return launches && !runs_on_device(function) &&
           (kernel.empty() || function.uses.contains(std::string(kernel)));
  });
}

// Those that none of the others calls.
Declarations outermost(const Declarations& functions) {
  return those_of(functions, [&](const Declaration& function) {
    return std::none_of(functions.begin(), functions.end(), [&](const Declaration* other) {
      return other != &function && other->uses.contains(function.names[0]);
    });
  });
}

bool is_needed(const Declaration& declaration, const std::set<std::string>& needed) {
  return declaration.names.empty() || declaration.names[0] == "operator" ||
         std::any_of(declaration.names.begin(), declaration.names.end(),
                     [&](const std::string& name) { return needed.contains(name); });
}

// With the comment above it and the one beside it.
std::string_view with_comments(std::string_view source, const Declaration& declaration,
                               size_t previous_end) {
  size_t first = declaration.text.data() - source.data();
  size_t end = first + declaration.text.size();
  if (const size_t line_end = source.find('\n', previous_end); line_end < first)
    first = previous_end == 0 ? 0 : line_end + 1;
  const size_t line_end = std::min(source.find('\n', end), source.size() - 1) + 1;
  const std::string_view rest = trim(source.substr(end, line_end - end));
  if (rest.empty() || rest.starts_with("//") || (rest.starts_with("/*") && rest.ends_with("*/")))
    end = line_end;
  return source.substr(first, end - first);
}

}  // namespace

const Declaration& choose_function(const std::vector<Declaration>& file, std::string_view name,
                                   SourceKind kind, const std::string& file_name) {
  Declarations functions;
  for (const Declaration& one : file) {
    if (is_function(one) && !is_among(one.names[0], "main operator")) functions.push_back(&one);
  }
  Declarations found = those_of(functions, [&](const auto& one) { return one.names[0] == name; });
  if (name == "main")
    throw UsageError("main() is a whole program: give it with --project, or name a function");
  if (!name.empty() && found.empty()) {
    throw UsageError(fmt::format("{} defines no function `{}`; {}", file_name, name,
                                 suggest(name, names_of(functions))));
  }
  if (kind == SourceKind::cuda && (name.empty() || runs_on_device(*found[0]))) {
    found = launchers_among(functions, name);
    if (found.empty()) {
      throw UsageError(fmt::format(
          "{} has no launcher{}. Move the <<<...>>> launch into a function other than main() that "
          "takes device pointers and sizes, or give the whole program with --project",
          file_name, name.empty() ? "" : fmt::format(" for `{}`", name)));
    }
  } else if (name.empty()) {
    found = outermost(functions);
  }
  if (found.size() == 1) return *found[0];
  if (found.empty())
    throw UsageError(file_name + " defines no function outside main() and classes");
  if (found[0]->names[0] == name) {
    throw UsageError(fmt::format("{} overloads `{}`: name a function that calls the one you mean",
                                 file_name, name));
  }
  throw UsageError(fmt::format("which function of {}? Give --function with one of: {}", file_name,
                               join(names_of(found), ", ")));
}

std::set<std::string> names_needed_by(const std::string& function,
                                      const std::vector<Declaration>& file, const CTypes& types) {
  std::set<std::string> needed = {function};
  std::set<const Declaration*> read;
  for (size_t before = 0; before != needed.size();) {
    before = needed.size();
    for (const Declaration& one : file) {
      if (!is_needed(one, needed) || one.kind == Declaration::Kind::prototype ||
          !read.insert(&one).second)
        continue;
      const auto own = is_function(one) ? types.names_declared_in(one)
                                        : std::set(one.names.begin(), one.names.end());
      std::set_difference(one.uses.begin(), one.uses.end(), own.begin(), own.end(),
                          std::inserter(needed, needed.end()));
    }
  }
  return needed;
}

std::string keep_only(const std::string& source, const std::set<std::string>& needed) {
  const auto tokens = tokenize(source);
  Edits edits(source);
  for (const Declaration& one : outline(source)) {
    if (one.kind == Declaration::Kind::macro || is_needed(one, needed)) continue;
    const auto first = std::partition_point(tokens.begin(), tokens.end(), [&](const Token& token) {
      return token.text.data() < one.text.data();
    });
    const size_t previous_end =
        first == tokens.begin() ? 0 : first[-1].text.data() + first[-1].text.size() - source.data();
    // An #if may open inside it and close outside.
    std::string directives;
    int open_conditions = 0;
    for (const Token& token : tokenize(one.text)) {
      if (!token.is_directive()) continue;
      const std::string_view word = trim(token.text.substr(1));
      open_conditions += word.starts_with("if") ? 1 : word.starts_with("endif") ? -1 : 0;
      if (!word.starts_with("pragma")) directives.append("\n").append(token.text).append("\n");
    }
    const bool matter = open_conditions != 0 || contains(directives, "define");
    edits.replace(with_comments(source, one, previous_end), matter ? directives : "");
  }
  return edits.result();
}

std::string namespace_of(const Declaration& declaration, std::string_view source) {
  const auto words = words_of(source.substr(0, declaration.text.data() - source.data()));
  std::string prefix;
  for (size_t i = 0; i < words.size(); ++i) {
    if (words[i].text != "namespace" || word_at(words, i - 1) == "using") continue;
    const size_t open = find_outside_brackets(words, "{", i);
    const Words name = Words(words).subspan(i + 1, open - i - 1);
    if (closer_of(words, open) == words.size() && !name.empty() && !has_word(name, "="))
      prefix.append(text_of(name)).append("::");
  }
  return prefix;
}

}  // namespace hone
