#pragma once

// Between hone and the library that it injects into a whole program. As it exits, each process
// writes NAME.json, with its GPU work, and NAME.bin, with data that it copied back from the device.

#include <cstddef>

namespace hone {

constexpr const char* kRecordVariable = "HONE_RECORD";  // the folder for those files
constexpr const char* kCuptiVariable = "HONE_CUPTI";

// The last ones of each size. A solver copies back a handful of fields.
constexpr size_t kCopiesKept = 8;
constexpr size_t kMostCopiedBytes = size_t{1} << 30;

}  // namespace hone
