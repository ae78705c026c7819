#pragma once

// NumPy's .npy files, versions 1 to 3, of plain numbers.

#include <memory>
#include <vector>

#include "util/files.h"

namespace hone {

struct NpyHeader {
  char kind = 'f';  // f, i, u or b
  size_t width = 4;
  bool big_endian = false;
  bool fortran_order = false;
  std::vector<int64_t> shape;
  size_t count = 1;
  size_t data_offset = 0;
};

// `start` is the file's first bytes: all of them, or at least kMaxNpyHeaderBytes.
constexpr size_t kMaxNpyHeaderBytes = 16384;
Result<NpyHeader> parse_npy_header(std::string_view start);

class NpyFile {
 public:
  // Throws a UsageError that names the path.
  explicit NpyFile(const fs::path& path);

  const NpyHeader& header() const { return header_; }
  // `index` counts in row-major order, whatever the file's own.
  double number(size_t index) const;
  // For a file of integers. A u64 keeps its bits.
  int64_t integer(size_t index) const;

 private:
  uint64_t bits(size_t index) const;

  NpyHeader header_;
  std::shared_ptr<const char> mapped_;
};

}  // namespace hone
