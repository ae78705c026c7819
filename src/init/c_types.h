#pragma once

// The variables that a C or C++ declaration names, seen through the file's typedefs.

#include <set>

#include "init/words.h"
#include "task/element_type.h"
#include "task/expression.h"
#include "task/outline.h"

namespace hone {

struct CVariable {
  std::string name = {};
  std::string base = {};  // "unsigned long", "float4", or a name that no typedef explains
  int pointers = 0;
  std::vector<std::string> extents = {};  // empty text for []
  std::string value = {};
  bool is_const = false;  // of the elements
  bool is_reference = false;
  bool is_vector = false;
  std::set<std::string> marks = {};  // extern, typedef, __constant__ and the like

  bool is_array() const { return pointers > 0 || is_vector || !extents.empty(); }
};

struct CElement {
  ElementType type;
  int lanes = 1;  // 4 for a float4
};
std::optional<CElement> element_of(const CVariable& variable);

class CTypes {
 public:
  explicit CTypes(const std::vector<Declaration>& declarations);

  void add_alias(const std::string& name, std::string_view type);

  std::vector<CVariable> variables_in(Words declaration) const;
  std::vector<CVariable> parameters_of(const Declaration& function) const;
  CVariable result_of(const Declaration& function) const;
  // Its parameters and local variables.
  std::set<std::string> names_declared_in(const Declaration& function) const;

  bool names_a_type(std::string_view word) const;
  // The file's integer constants.
  const Integers& constants() const { return constants_; }

 private:
  void read_word(Words words, size_t& at, CVariable& variable) const;
  void note_constant(const std::string& name, std::string_view value);

  std::map<std::string, CVariable, std::less<>> aliases_;
  Integers constants_;
};

}  // namespace hone
