#pragma once

// What a Fortran unit declares.

#include "init/fortran_units.h"
#include "task/element_type.h"
#include "task/expression.h"

namespace hone {

struct FortranVariable {
  std::string type = {};  // real, integer, logical and so on; empty if it is implicit
  std::string kind = {};
  std::vector<std::string> extents = {};  // as written: "n", "0:n+1", ":" or "*"
  std::set<std::string> attributes = {};  // with in, out or inout for its intent
  std::string value = {};
};

struct FortranNames {
  std::map<std::string, FortranVariable> variables;
  std::map<std::string, std::vector<std::string>> common_blocks;
  std::map<char, FortranVariable> implicit;

  explicit FortranNames(const FortranUnit& unit);

  // With the type that its first letter implies, if it was given none.
  FortranVariable variable(const std::string& name) const;

 private:
  void read(Words words);
  void read_entities(Words list, const FortranVariable& shared);
  void read_common(Words words);
  void read_implicit(Words rule);
};

// The integer parameters of these units, kinds among them.
Integers fortran_constants(const std::vector<const FortranUnit*>& units);

// Empty unless a task can hold it.
std::optional<ElementType> element_of(const FortranVariable& variable, const Integers& constants);

// The names of a procedure's arguments, and of its result; that is empty for a subroutine.
std::vector<std::string> dummies_of(const FortranUnit& procedure);
std::string result_name_of(const FortranUnit& procedure);

}  // namespace hone
