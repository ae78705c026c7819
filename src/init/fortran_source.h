#pragma once

// The Fortran that one procedure needs, as one free-form text.

#include "init/fortran_units.h"
#include "init/routine.h"

namespace hone {

// With the modules that it uses in front, from the files beside it and in the -I folders.
std::string gather_fortran(const Whereabouts& where);

// The one that is named, or else the only one that no other calls.
const FortranUnit& choose_procedure(const std::vector<FortranUnit>& units,
                                    const Whereabouts& where);

// The procedure, what it calls, and the modules that those stand in or use.
std::vector<const FortranUnit*> units_needed_by(const std::string& procedure,
                                                const std::vector<FortranUnit>& units);

// Without the main program and the other outer units that the procedure does not need.
std::string keep_only_needed(const std::string& source, const std::string& procedure);

}  // namespace hone
