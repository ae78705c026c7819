#pragma once

#include <string>
#include <string_view>

namespace hone {

// The first report about the kernel in the log of compute-sanitizer, AddressSanitizer or
// ThreadSanitizer, on one line. Empty if there is none.
std::string first_finding(std::string_view log);

// For compute-sanitizer's log with no finding: why it does not count as clean. Empty if it does.
std::string trouble_in(std::string_view log);

}  // namespace hone
