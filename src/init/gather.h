#pragma once

// A user's files as one text, which needs no -I and no -D.

#include "init/routine.h"

namespace hone {

// The file, with each header that lies beside it or in an -I folder put in place once.
std::string read_with_headers(const fs::path& file, const Whereabouts& where,
                              std::set<fs::path>& seen);

// With the conditions decided and the macros expanded, and without the system's headers. It is for
// reading types and subscripts, and is never built.
std::string expand_macros(const std::string& source, SourceKind kind);

}  // namespace hone
