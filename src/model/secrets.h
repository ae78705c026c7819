#pragma once

#include "util/text.h"

namespace hone {

// Puts "[name]" in the secret's place. A short one is a placeholder, and may well be a word of a
// kernel, so it stays.
inline std::string without_secret(const std::string& text, const std::string& secret,
                                  const std::string& name) {
  constexpr size_t kShortestSecret = 10;
  return secret.size() < kShortestSecret ? text : replace_all(text, secret, "[" + name + "]");
}

}  // namespace hone
