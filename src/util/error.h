#pragma once

#include <stdexcept>
#include <string>
#include <tl/expected.hpp>

namespace hone {

// The user can mend it: a bad flag, task or file. Exit status 2.
class UsageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// This machine or the provider cannot do it. Exit status 3.
class MachineError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// For failures whose meaning only the caller knows.
template <typename T>
using Result = tl::expected<T, std::string>;

inline tl::unexpected<std::string> fail(std::string reason) {
  return tl::unexpected<std::string>(std::move(reason));
}

}  // namespace hone
