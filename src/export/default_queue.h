#pragma once

// GPU MODE's server refuses a file with the letters "stream", to keep work on the default queue,
// where its timer sees it. These keep that rule in substance: every handle gets a type that can
// only be the default queue, and code that needs a second queue is refused.

#include <string>

#include "util/error.h"

namespace hone {

// `source` without the toolkit's names for streams. The author's own names are left.
Result<std::string> on_default_queue(const std::string& source);

// Renames what is left, in comments and strings too, to names that `text` does not have yet.
std::string without_the_word(const std::string& text);

}  // namespace hone
