#pragma once

// Where a start has lines with EVOLVE-BLOCK-START and EVOLVE-BLOCK-END, only the text between them
// may change.

#include "store/records.h"

namespace hone {

// The error says which marker is out of place.
Result<void> check_markers(const std::string& source);
bool has_evolve_blocks(const std::optional<Candidate>& start);

// `base` with the blocks of `proposed`. It is refused if anything else differs, beyond spacing and
// the comment that opens the file.
Result<std::string> keep_to_blocks(const std::string& base, const std::string& proposed);

// Puts a line at the top of the first block, or of a file that has none.
std::string with_first_line(const std::string& source, const std::string& line);

}  // namespace hone
