#pragma once

#include "util/text.h"

namespace hone {

// One word for sh, bash or zsh, whatever it holds.
inline std::string sh_quoted(std::string_view text) {
  return "'" + replace_all(text, "'", "'\\''") + "'";
}

}  // namespace hone
