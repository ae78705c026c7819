#pragma once

// Fortran as program units and their statements.

#include <optional>
#include <set>

#include "init/words.h"

namespace hone {

std::string free_form_of(std::string_view fixed_form);

struct FortranUnit {
  std::string kind;  // module, subroutine, function, program, block, interface or type
  std::string name;
  std::string header;
  // In lower case, each whole, without labels, comments and strings. None is of an inner unit.
  std::vector<std::string> statements = {};
  std::set<std::string> uses = {};  // the names in them
  std::optional<size_t> parent = {};
  size_t first_line = 0;  // from 0
  size_t last_line = 0;

  bool is_procedure() const { return kind == "subroutine" || kind == "function"; }
};

// Of free-form source, in the order in which they open.
std::vector<FortranUnit> fortran_units(std::string_view source);

}  // namespace hone
