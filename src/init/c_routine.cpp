#include "init/c_routine.h"

#include <fmt/format.h>

#include "init/c_needs.h"
#include "init/c_parameters.h"
#include "init/gather.h"
#include "init/launcher.h"
#include "util/text.h"

namespace hone {
namespace {

// hone declares these before the user's code.
constexpr std::string_view kHonesNames = "real run reference workspace_bytes prepare release";

std::string gather_source(const Whereabouts& where) {
  std::set<fs::path> seen;
  std::string source = define_lines(where.definitions);
  for (const std::string& file : where.other_files) source += read_with_headers(file, where, seen);
  return source + read_with_headers(where.file, where, seen);
}

// Gives the template's parameters their types, and returns the arguments to call it with.
std::string bind_template(const Declaration& function, std::string_view given, CTypes& types) {
  const auto head = words_of(function.head());
  if (word_at(head, 0) != "template") return "";
  const auto choices = split(given.empty() ? "float" : given.substr(1, given.size() - 2), ',');
  const auto parameters =
      split_at(Words(head).subspan(2, find_outside_brackets(head, ">") - 2), ",");
  for (size_t i = 0; i < parameters.size(); ++i) {
    const bool is_type = is_among(word_at(parameters[i], 0), "typename class");
    if (is_type && i < choices.size()) {
      types.add_alias(std::string(word_at(parameters[i], 1)), choices[i]);
    } else if ((given.empty() || i >= choices.size()) &&
               (i == 0 || !has_word(parameters[i], "="))) {
      throw UsageError(
          fmt::format("`{0}` is a template: say --function '{0}<ARGUMENTS>'", function.names[0]));
    }
  }
  return given.empty() ? "<float>" : std::string(given);
}

// Renames what would clash with hone, defines the globals that another file did, and spells C's
// `restrict` so that C++ takes it too.
void make_room(Routine& routine) {
  std::set<std::string, std::less<>> clashing;
  Edits edits(routine.source);
  std::set<std::string> defined;
  const auto file = outline(routine.source);
  for (const Declaration& one : file) {
    for (const std::string& name : one.names) {
      if (is_among(name, kHonesNames)) clashing.insert(name);
      if (!one.text.starts_with("extern")) defined.insert(name);
    }
  }
  for (const Declaration& one : file) {
    if (one.kind != Declaration::Kind::other || one.names.empty() ||
        defined.contains(one.names[0]) || contains_name(one.text, "__shared__") ||
        contains_name(one.text, "const"))
      continue;
    edits.replace(one.text.substr(0, std::string_view("extern").size()), "static");
    defined.insert(one.names.begin(), one.names.end());
  }
  const auto words = words_with_macros(routine.source);
  for (size_t i = 0; i < words.size(); ++i) {
    const std::string_view word = words[i].text;
    if (clashing.contains(word) && !is_among(word_at(words, i - 1), ". ->"))
      edits.replace(word, "own_" + std::string(word));
    if (word == "restrict" && routine.kind == SourceKind::c) edits.replace(word, "__restrict__");
  }
  routine.source = edits.result();
  while (contains(routine.source, "\n\n\n"))
    routine.source = replace_all(routine.source, "\n\n\n", "\n\n");
  if (clashing.contains(routine.name))
    routine.callee.insert(routine.callee.rfind(routine.name, routine.callee.find('<')), "own_");
}

}  // namespace

Routine read_c_routine(const Whereabouts& where, SourceKind kind) {
  const std::string source = gather_source(where);
  const std::string expanded = expand_macros(source, kind);
  const std::vector<Declaration> file = outline(expanded);
  const size_t angle = std::min(where.function.find('<'), where.function.size());
  const std::string_view qualified = std::string_view(where.function).substr(0, angle);
  const Declaration& function =
      choose_function(file, qualified.substr(qualified.rfind(':') + 1), kind, where.file.string());
  CTypes types(file);
  Routine routine{kind, function.names[0], where.file.filename()};
  routine.callee = namespace_of(function, expanded) + routine.name +
                   bind_template(function, std::string_view(where.function).substr(angle), types);
  read_c_parameters(function, file, types, where, routine);
  // The expanded text shows what macros paste together, and the other what they call unexpanded.
  std::set<std::string> needed = names_needed_by(routine.name, outline(source), types);
  needed.merge(names_needed_by(routine.name, file, types));
  routine.source = keep_only(source, needed);
  if (kind == SourceKind::cuda) adapt_launcher(routine, function.body);
  make_room(routine);
  return routine;
}

}  // namespace hone
