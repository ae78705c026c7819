#pragma once

// The part of a C, C++ or CUDA file that one function needs.

#include "init/c_types.h"
#include "init/routine.h"

namespace hone {

// The one that is named, or else the only one that could be meant: in a CUDA file, a launcher.
const Declaration& choose_function(const std::vector<Declaration>& file, std::string_view name,
                                   SourceKind kind, const std::string& file_name);

// Its own name, and every name that it reaches through the file's declarations and macros.
std::set<std::string> names_needed_by(const std::string& function,
                                      const std::vector<Declaration>& file, const CTypes& types);

// Without main() and the other functions and variables that are not needed.
std::string keep_only(const std::string& source, const std::set<std::string>& needed);

// "a::b::" for a declaration in those namespaces.
std::string namespace_of(const Declaration& declaration, std::string_view source);

}  // namespace hone
