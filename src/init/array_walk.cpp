// find_array_uses: a walk through the statements of a function.

#include <utility>

#include "init/array_use.h"
#include "util/text.h"

namespace hone {
namespace {

constexpr int kDeepestNesting = 60;
constexpr int kMostCalls = 500;
constexpr std::string_view kUpdates = "+= -= *= /= %= |= &= ^= ++ --";

// A variable that changes has no one definition.
bool changes(Words body, const CTypes& types, std::string_view name) {
  int declarations = 0;
  int assignments = 0;
  for (size_t i = 1; i < body.size(); ++i) {
    if (body[i].text != name) continue;
    const std::string_view before = body[i - 1].text;
    if (is_among(word_at(body, i + 1), kUpdates) || is_among(before, "++ --")) return true;
    if (word_at(body, i + 1) == "=")
      ++(types.names_a_type(before) || before == "," ? declarations : assignments);
  }
  return assignments > (declarations > 0 ? 0 : 1);
}

bool leaves(Words statement) {
  const auto parts = split_at(word_at(statement, 0) == "{" ? inside(statement, 0) : statement, ";");
  return parts.size() > 1 && is_among(word_at(parts[parts.size() - 2], 0), "return continue break");
}

class Walk {
 public:
  Walk(const std::vector<Declaration>& file, const CTypes& types, const IndexScope& globals)
      : file_(file), types_(types), globals_(globals) {}

  void function(const Declaration& declaration, IndexScope scope) {
    const auto body = words_of(declaration.body);
    const Words outer = std::exchange(body_, body);
    statement(body, 0, scope);
    body_ = outer;
  }

  std::map<std::string, ArrayUse> uses;

 private:
  // Returns the index after it.
  size_t statement(Words words, size_t at, IndexScope& scope) {
    if (depth_ > kDeepestNesting) {
      for (const auto& [name, pointer] : scope.pointers) escape(pointer);
      return words.size();
    }
    ++depth_;
    const size_t end = read_statement(words, at, scope);
    --depth_;
    return std::min(end, words.size());
  }

  size_t read_statement(Words words, size_t at, IndexScope& scope) {
    const std::string_view word = word_at(words, at);
    if (word.starts_with('#')) return statement(words, at + 1, scope);
    if (word == "if") return branch(words, at, scope);
    if (!is_among(word, "{ for while switch do")) {
      const size_t end = find_outside_brackets(words, ";", at);
      if (at < end) simple(words.subspan(at, end - at), scope);
      return end + 1;
    }
    IndexScope inner = scope;
    if (word == "{") {
      const Words block = inside(words, at);
      for (size_t i = 0; i < block.size();) i = statement(block, i, inner);
      return closer_of(words, at) + 1;
    }
    const Words header = word == "do" ? Words() : inside(words, at + 1);
    if (const auto parts = split_at(header, ";"); parts.size() == 3) {
      inner.enter_loop(parts[0], parts[1], parts[2]);
    } else {
      inner.assume(header);
      inner.is_partial = true;
    }
    // The header is read whether or not the body runs.
    const bool is_doubtful = std::exchange(inner.is_doubtful, scope.is_doubtful);
    expression(header, inner);
    inner.is_doubtful = is_doubtful;
    return statement(words, word == "do" ? at + 1 : closer_of(words, at + 1) + 1, inner);
  }

  size_t branch(Words words, size_t at, IndexScope& scope) {
    const size_t open = find_outside_brackets(words, "(", at);
    const Words condition = inside(words, open);
    IndexScope taken = scope;
    taken.assume(condition);
    expression(condition, taken);
    const size_t first = std::min(closer_of(words, open) + 1, words.size());
    size_t end = statement(words, first, taken);
    const bool has_left = leaves(words.subspan(first, end - first));
    if (word_at(words, end) == "else") {
      IndexScope otherwise = scope;
      otherwise.assume_not(condition);
      end = statement(words, end + 1, otherwise);
    }
    if (has_left) scope.assume_not(condition);
    return end;
  }

  void simple(Words words, IndexScope& scope) {
    if (has_word(words, "<<<")) return expression(words, scope);
    for (const Words part : split_at(words, ",")) {
      const size_t equals = find_outside_brackets(part, "=");
      const std::string name(word_at(part, equals - 1));
      const bool stores = equals == 2 && part[0].text == "*" && scope.pointers.contains(name);
      if (equals == part.size() || !is_identifier(name) || stores ||
          is_among(word_at(part, equals - 2), ". ->")) {
        expression(part, scope);
      } else {
        define(name, part.first(equals - 1), part.subspan(equals + 1), scope);
      }
    }
  }

  void define(const std::string& name, Words type, Words value, IndexScope& scope) {
    auto pointer = scope.pointer(value);
    // Buffers that swap places are each read and written.
    if (type.empty() && scope.pointers.contains(name)) escape(scope.pointers.at(name));
    if (pointer && type.empty()) escape(*pointer);
    if (!pointer) expression(value, scope, has_word(type, "&") && !has_word(type, "const"));
    scope.bounds.erase(name);
    scope.definitions.erase(name);
    scope.pointers.erase(name);
    if (pointer && changes(body_, types_, name)) pointer->offset.reset();
    if (pointer) {
      scope.pointers[name] = *pointer;
    } else if (!changes(body_, types_, name)) {
      scope.definitions[name] = value;
    }
  }

  // What is assigned is reached last, as in a[i] = a[i] + 1.
  void expression(Words words, const IndexScope& scope, bool may_write = false) {
    std::vector<std::pair<std::string, ArrayUse::Access>> stores;
    for (size_t i = 0; i < words.size(); ++i) {
      if (!is_identifier(words[i].text) || is_among(word_at(words, i - 1), ". ->")) continue;
      const auto found = scope.pointers.find(std::string(words[i].text));
      if (found == scope.pointers.end()) {
        i = call(words, i, scope);
      } else if (!is_among(word_at(words, i + 2), "size empty") || word_at(words, i + 1) != ".") {
        ArrayUse::Access made = access(words, i, found->second, scope);
        made.writes |= may_write;
        if (made.writes) {
          stores.emplace_back(found->second.array, made);
        } else {
          uses[found->second.array].accesses.push_back(made);
        }
      }
    }
    for (const auto& [array, made] : stores) uses[array].accesses.push_back(made);
  }

  static ArrayUse::Access access(Words words, size_t at, const IndexScope::Pointer& pointer,
                                 const IndexScope& scope) {
    const std::string_view before = word_at(words, at - 1);
    const bool subscripted = word_at(words, at + 1) == "[";
    if (!subscripted && before != "*" && word_at(words, at + 1) != "->") {
      const std::string_view callee = word_at(words, at + 1) == "," ? word_at(words, at - 2) : "";
      if (callee.starts_with("atomic") && pointer.offset)
        return {*pointer.offset + Bound::number(1), true};
      // Clearing an array says nothing against the shape that its subscripts show.
      return {contains(lower_case(callee), "memset") ? std::optional(Bound{}) : std::nullopt, true};
    }
    size_t end = subscripted ? closer_of(words, at + 1) + 1 : at + 1;
    const bool is_whole = !is_among(word_at(words, end), "[ . ->");
    while (is_among(word_at(words, end), "[ . ->"))
      end = words[end].text == "[" ? closer_of(words, end) + 1 : end + 2;
    const std::string_view after = word_at(words, end);
    const auto index = subscripted ? scope.bound(inside(words, at + 1)) : Bound{};
    ArrayUse::Access made;
    if (index && pointer.offset && (subscripted || !is_among(after, "++ --")))
      made.count = *pointer.offset + *index + Bound::number(1);
    made.writes = after == "=" || is_among(after, kUpdates) || is_among(before, "& ++ --");
    made.fills = after == "=" && is_whole && !scope.is_partial;
    made.is_doubtful = scope.is_doubtful || has_word(words, "?");
    return made;
  }

  void escape(const IndexScope::Pointer& pointer) {
    uses[pointer.array].accesses.push_back({{}, true});
  }

  // Returns the index of its last word, or `at` if this is no call of one of the file's functions.
  size_t call(Words words, size_t at, const IndexScope& scope) {
    if (!is_among(word_at(words, at + 1), "( < <<<")) return at;
    const auto callee = std::find_if(file_.begin(), file_.end(), [&](const Declaration& one) {
      return one.kind == Declaration::Kind::function && one.names[0] == words[at].text;
    });
    if (callee == file_.end() || ++calls_ > kMostCalls) return at;
    IndexScope inner = globals_;
    inner.is_doubtful = scope.is_doubtful;
    inner.is_partial = scope.is_partial;
    size_t open = find_outside_brackets(words, "(", at);
    if (const size_t launch = find_outside_brackets(words, "<<<", at); launch < open) {
      const Words grid = split_at(words.subspan(launch), ",").front().subspan(1);
      if (const auto blocks = scope.bound(grid))
        inner.bounds["blockIdx.x"] = {(*blocks - Bound::number(1)).most, 1};
      open = find_outside_brackets(words, "(", find_outside_brackets(words, ">>>", launch));
    }
    for (const std::string& local : types_.names_declared_in(*callee)) {
      inner.bounds.erase(local);
      inner.pointers.erase(local);
    }
    const auto parameters = types_.parameters_of(*callee);
    const auto arguments = split_at(inside(words, open), ",");
    for (size_t i = 0; i < std::min(parameters.size(), arguments.size()); ++i) {
      const CVariable& parameter = parameters[i];
      if (const auto pointer = scope.pointer(arguments[i])) {
        inner.pointers[parameter.name] = *pointer;
        continue;
      }
      expression(arguments[i], scope,
                 !parameter.is_const && (parameter.is_reference || parameter.is_array()));
      if (const auto bound = scope.bound(arguments[i])) inner.bounds[parameter.name] = *bound;
    }
    function(*callee, inner);
    return closer_of(words, open);
  }

  const std::vector<Declaration>& file_;
  const CTypes& types_;
  const IndexScope& globals_;
  Words body_;
  int depth_ = 0;
  int calls_ = 0;
};

}  // namespace

std::map<std::string, ArrayUse> find_array_uses(const Declaration& function,
                                                const std::vector<Declaration>& file,
                                                const CTypes& types, const IndexScope& globals,
                                                const IndexScope& at_entry) {
  Walk walk(file, types, globals);
  walk.function(function, at_entry);
  return std::move(walk.uses);
}

}  // namespace hone
