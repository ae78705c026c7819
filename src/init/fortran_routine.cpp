#include "init/fortran_routine.h"

#include <fmt/format.h>

#include "init/fortran_names.h"
#include "init/fortran_source.h"
#include "init/gather.h"
#include "init/index_bound.h"
#include "init/wrappers.h"
#include "util/text.h"

namespace hone {
namespace {

using Units = std::vector<const FortranUnit*>;

// Whatever a call is handed may be written.
bool may_write(const FortranUnit& unit, const std::string& name) {
  return std::any_of(unit.statements.begin(), unit.statements.end(), [&](const std::string& text) {
    const auto all = words_of(text);
    Words words = all;
    if (is_among(word_at(words, 0), "if where forall"))
      words = words.subspan(std::min(closer_of(words, 1) + 1, words.size()));
    if (word_at(words, 0) == name) return find_outside_brackets(words, "=") < words.size();
    return is_among(word_at(words, 0), "call read") && has_word(words, name);
  });
}

bool assigns(const FortranUnit& unit, const std::string& name) {
  FortranUnit without_calls = unit;
  std::erase_if(without_calls.statements,
                [](const auto& text) { return contains_name(text, "call"); });
  return may_write(without_calls, name);
}

// Other than to declare it.
bool mentions(const FortranUnit& unit, const std::string& name) {
  return std::any_of(unit.statements.begin(), unit.statements.end(), [&](const std::string& text) {
    const auto words = words_of(text);
    const bool declares =
        is_among(word_at(words, 0), "common dimension real integer logical double");
    return has_word(words, name) &&
           !(declares && find_outside_brackets(words, name) < words.size());
  });
}

class Reader {
 public:
  Reader(const std::vector<FortranUnit>& units, const Whereabouts& where, Routine& routine)
      : units_(units),
        needed_(units_needed_by(routine.name, units)),
        constants_(fortran_constants(needed_)),
        where_(where),
        routine_(routine) {}

  void read_dummies(const FortranUnit& procedure) {
    const FortranNames names(procedure);
    for (const std::string& name : dummies_of(procedure)) {
      const FortranVariable variable = names.variable(name);
      const auto& said = variable.attributes;
      // Old code hands its sizes on to other routines, and none of those changes them.
      const bool is_written =
          variable.extents.empty() ? assigns(procedure, name) : may_write(procedure, name);
      add(name, variable, Passing::directly,
          said.contains("out")                                             ? Role::out
          : said.contains("inout") || (!said.contains("in") && is_written) ? Role::inout
                                                                           : Role::in);
    }
    if (const std::string result = result_name_of(procedure); !result.empty())
      add("result", names.variable(result), Passing::result, Role::out);
  }

  void read_globals() {
    std::set<std::string> blocks;
    for (const FortranUnit* unit : needed_) {
      const FortranNames names(*unit);
      for (const auto& [block, members] : names.common_blocks) {
        if (unit->is_procedure() && blocks.insert(block).second) read_common(block, members, names);
      }
      if (unit->kind != "module") continue;
      for (const auto& [name, variable] : names.variables) {
        if (!variable.attributes.contains("parameter")) add_global(name, names, unit->name);
      }
    }
  }

  // A name in a shape that is no argument would be a size of hone's invention.
  void settle_shapes() {
    for (Parameter& parameter : routine_.parameters) {
      for (std::string& extent : parameter.shape) {
        const auto parsed = Expression::parse(extent);
        const auto names = parsed ? parsed->names() : std::set<std::string>{kOpen};
        if (!std::all_of(names.begin(), names.end(), [&](const auto& one) { return is_size(one); }))
          extent = kOpen;
      }
    }
  }

 private:
  bool is_size(const std::string& name) const {
    return std::any_of(routine_.parameters.begin(), routine_.parameters.end(),
                       [&](const Parameter& one) { return one.name == name && !one.is_array(); });
  }

  // From "n" or "0:n+1".
  std::string length_of(const std::string& extent) const {
    const auto words = words_of(extent);
    const auto ends = split_at(words, ":");
    const auto lookup = [&](const std::string& name) -> std::optional<Bound> {
      if (constants_.contains(name)) return Bound::number(constants_.at(name));
      return is_identifier(name) ? std::optional(Bound::size(argument_name(name))) : std::nullopt;
    };
    if (ends.empty() || ends.back().empty() || text_of(ends.back()) == "*") return kOpen;
    const std::string first = ends.size() == 2 ? std::string(text_of(ends[0])) : "1";
    const std::string length = first == "1" ? std::string(text_of(ends.back()))
                                            : fmt::format("{} - ({}{}) + 1", text_of(ends.back()),
                                                          first.starts_with('-') ? "0" : "", first);
    const auto count = bound_of(words_of(length), lookup);
    const auto axes = count && count->counters == 0 ? axes_of(*count) : std::vector<std::string>();
    return axes.empty() ? length : replace_all(join(axes, " * "), "+ -", "- ");
  }

  Parameter& add(const std::string& name, const FortranVariable& variable, Passing passing,
                 Role role) {
    const auto type = element_of(variable, constants_);
    if (!type || (passing == Passing::directly && variable.attributes.contains("allocatable"))) {
      throw UsageError(fmt::format(
          "`{}` needs {}`{}`, of type {}{}, and a task's arguments are reals and integers of kind "
          "4 or 8, logicals and plain arrays of them. Write a subroutine that takes those and "
          "calls "
          "it, and name that with --function. If the kind is from a module, give its folder with "
          "-I",
          routine_.name, passing == Passing::global ? "the global " : "", name, variable.type,
          variable.kind.empty() ? "" : "(" + variable.kind + ")"));
    }
    Parameter parameter{argument_name(name), name, passing, *type, role};
    for (const std::string& extent : variable.extents) {
      parameter.shape.insert(parameter.shape.begin(), length_of(extent));
      if (extent.ends_with(':') && passing == Passing::directly)
        parameter.passing = Passing::container;
    }
    if (variable.extents.empty() && role == Role::in) parameter.role = Role::scalar;
    if (variable.extents.empty() && role != Role::in) {
      parameter.shape = {"1"};
      if (passing == Passing::directly) parameter.passing = Passing::one_element;
      if (passing == Passing::global) parameter.passing = Passing::global_element;
    }
    return routine_.parameters.emplace_back(std::move(parameter));
  }

  void add_global(const std::string& name, const FortranNames& names, const std::string& module) {
    bool is_used = false;
    bool is_written = false;
    const FortranVariable variable = names.variable(name);
    for (const FortranUnit* unit : needed_) {
      if (!unit->is_procedure() || !mentions(*unit, name)) continue;
      const FortranNames own(*unit);
      if (own.variables.contains(name) && !own.variables.at(name).attributes.contains("common"))
        continue;
      is_used = true;
      is_written |= variable.extents.empty() ? assigns(*unit, name) : may_write(*unit, name);
    }
    if (!is_used) return;
    const bool is_preset = !variable.value.empty() &&
                           std::none_of(units_.begin(), units_.end(),
                                        [&](const auto& unit) { return may_write(unit, name); });
    if (is_preset || is_one_of(name, where_.left_alone)) {
      routine_.notes.push_back(fmt::format("the global `{}` keeps its initial value", name));
      return;
    }
    if (variable.attributes.contains("allocatable")) refuse_shifted_bounds(name);
    add(name, variable, Passing::global, is_written ? Role::inout : Role::in).detail = module;
  }

  // The wrapper allocates it by assignment, from 1.
  void refuse_shifted_bounds(const std::string& name) const {
    for (const FortranUnit& unit : units_) {
      for (const std::string& statement : unit.statements) {
        const auto words = words_of(statement);
        const Words list = inside(words, find_outside_brackets(words, "allocate") + 1);
        if (!has_word(inside(list, find_outside_brackets(list, name) + 1), ":")) continue;
        throw UsageError(fmt::format(
            "the global `{}` is allocated with lower bounds of its own. Write a subroutine that "
            "allocates and fills it and calls `{}`, and name that with --function and --leave {}",
            name, routine_.name, name));
      }
    }
  }

  void read_common(const std::string& block, const std::vector<std::string>& members,
                   const FortranNames& names) {
    for (const std::string& name : members) {
      const FortranVariable variable = names.variable(name);
      const auto type = element_of(variable, constants_);
      if (!type) add(name, variable, Passing::global, Role::in);
      std::vector<std::string> lengths;
      lengths.reserve(variable.extents.size());
      for (const std::string& extent : variable.extents) lengths.push_back(length_of(extent));
      routine_.common_blocks +=
          fmt::format("  {0}({1}) :: {2}{3}\n  common /{4}/ {2}\n", variable.type,
                      type == ElementType::boolean ? 4 : size_of(type.value()), fortran_alias(name),
                      lengths.empty() ? "" : "(" + join(lengths, ", ") + ")", block);
      add_global(name, names, "");
    }
  }

  const std::vector<FortranUnit>& units_;
  Units needed_;
  Integers constants_;
  const Whereabouts& where_;
  Routine& routine_;
};

// So that the wrapper can set a module's variables.
std::string without_privacy(const std::string& source) {
  std::string text;
  for (const std::string_view line : split_lines(source)) {
    std::string kept(line);
    const std::string lower = lower_case(line.substr(0, line.find('!')));
    if (const size_t at = lower.find("private"); contains_name(lower, "private")) {
      if (trim(lower).starts_with("private") && !contains(lower, "&")) continue;
      if (contains(lower, "::")) kept.replace(at, std::string_view("private").size(), "public");
    }
    text += kept + "\n";
  }
  return text;
}

}  // namespace

Routine read_fortran_routine(const Whereabouts& where) {
  const std::string source = gather_fortran(where);
  const auto units = fortran_units(expand_macros(source, SourceKind::fortran));
  const FortranUnit& procedure = choose_procedure(units, where);
  Routine routine{SourceKind::fortran, procedure.name, where.file.filename(),
                  keep_only_needed(source, procedure.name),
                  procedure.parent ? units[*procedure.parent].name : ""};
  Reader reader(units, where, routine);
  reader.read_dummies(procedure);
  reader.read_globals();
  reader.settle_shapes();
  for (const Parameter& parameter : routine.parameters) {
    if (!parameter.detail.empty()) routine.source = without_privacy(routine.source);
    if (parameter.passing != Passing::container || procedure.parent) continue;
    throw UsageError(
        fmt::format("`{}` takes its shape from the caller, so `{}` must stand in a "
                    "module: put it in one",
                    parameter.own_name, routine.name));
  }
  return routine;
}

}  // namespace hone
