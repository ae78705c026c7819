#include "task/npy.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/mman.h>

#include <cstring>

#include "task/element_type.h"
#include "util/text.h"
#include "util/unique_fd.h"

namespace hone {
namespace {

constexpr std::string_view kMagic = "\x93NUMPY";
constexpr size_t kMaxCount = size_t{1} << 40;

// What follows `'key':` in the header's dictionary.
std::string_view value_of(std::string_view dictionary, std::string_view key) {
  const size_t colon = dictionary.find(':', dictionary.find(key));
  return colon == std::string_view::npos ? "" : trim(dictionary.substr(colon + 1));
}

Result<NpyHeader> with_type(NpyHeader header, std::string_view value) {
  const bool quoted =
      value.size() >= 5 && (value[0] == '\'' || value[0] == '"') && value[4] == value[0];
  if (quoted) {
    header.big_endian = value[1] == '>';
    header.kind = value[2];
    header.width = value[3] - '0';
  }
  if (!quoted || !contains("<>|=", value.substr(1, 1)) ||
      !is_one_of(value.substr(2, 2), split_words("f2 f4 f8 i1 i2 i4 i8 u1 u2 u4 u8 b1"))) {
    return fail(
        fmt::format("its type, {}, is not a plain float, integer or bool; convert it with astype",
                    shorten(split(value, ',').front(), 30)));
  }
  return header;
}

Result<NpyHeader> with_shape(NpyHeader header, std::string_view value) {
  const size_t end = value.find(')');
  if (!value.starts_with('(') || end == std::string_view::npos)
    return fail("its header has no shape");
  for (const std::string_view item : split(value.substr(1, end - 1), ',')) {
    if (trim(item).empty()) continue;
    const auto extent = parse_integer(trim(item));
    if (!extent || *extent < 0) return fail("its shape is not a list of sizes");
    if (__builtin_mul_overflow(header.count, *extent, &header.count) || header.count > kMaxCount) {
      return fail("it has more elements than the limit of 2^40");
    }
    header.shape.push_back(*extent);
  }
  return header;
}

}  // namespace

Result<NpyHeader> parse_npy_header(std::string_view start) {
  if (start.starts_with("PK"))
    return fail("it is an .npz archive; save each array with numpy.save");
  if (!start.starts_with(kMagic) || start.size() < 12) return fail("it is not a .npy file");
  const int version = static_cast<uint8_t>(start[kMagic.size()]);
  if (version < 1 || version > 3) return fail(fmt::format(".npy version {} is unknown", version));
  uint32_t length = 0;
  const size_t length_bytes = version == 1 ? 2 : 4;
  std::memcpy(&length, start.data() + 8, length_bytes);
  NpyHeader header;
  header.data_offset = 8 + length_bytes + length;
  if (header.data_offset > std::min(start.size(), kMaxNpyHeaderBytes)) {
    return fail("its header is cut off, or too long");
  }
  const std::string_view dictionary = start.substr(8 + length_bytes, length);
  header.fortran_order = value_of(dictionary, "fortran_order").starts_with("True");
  return with_type(header, value_of(dictionary, "descr")).and_then([&](const NpyHeader& typed) {
    return with_shape(typed, value_of(dictionary, "shape"));
  });
}

NpyFile::NpyFile(const fs::path& path) {
  const auto refuse = [&](const std::string& why) {
    throw UsageError(fmt::format("cannot read {}: {}", path.string(), why));
  };
  std::error_code error;
  const size_t size = fs::file_size(path, error);
  if (error || size == 0) refuse(error ? error.message() : "it is empty");
  const UniqueFd file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  void* start =
      file.valid() ? mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file.get(), 0) : MAP_FAILED;
  if (start == MAP_FAILED) refuse(system_reason());
  mapped_.reset(static_cast<const char*>(start),
                [start, size](const char*) { munmap(start, size); });
  const auto header = parse_npy_header({mapped_.get(), size});
  if (!header) refuse(header.error());
  header_ = *header;
  if (size - header_.data_offset < header_.count * header_.width) refuse("it is cut off");
}

uint64_t NpyFile::bits(size_t index) const {
  if (header_.fortran_order) {
    size_t stored = 0;
    for (size_t axis = header_.shape.size(); axis-- > 0;) {
      stored = stored * header_.shape[axis] + index % header_.shape[axis];
      index /= header_.shape[axis];
    }
    index = stored;
  }
  uint64_t bits = 0;
  std::memcpy(&bits, mapped_.get() + header_.data_offset + index * header_.width, header_.width);
  return header_.big_endian ? __builtin_bswap64(bits) >> (64 - 8 * header_.width) : bits;
}

int64_t NpyFile::integer(size_t index) const {
  const size_t unused = header_.kind == 'i' ? 64 - 8 * header_.width : 0;
  return static_cast<int64_t>(bits(index) << unused) >> unused;
}

double NpyFile::number(size_t index) const {
  if (header_.kind == 'i') return static_cast<double>(integer(index));
  const uint64_t raw = bits(index);
  if (header_.kind != 'f') return static_cast<double>(raw);
  const ElementType type = header_.width == 2   ? ElementType::f16
                           : header_.width == 4 ? ElementType::f32
                                                : ElementType::f64;
  double value = 0;
  load_values(type, reinterpret_cast<const std::byte*>(&raw), 1, &value);
  return value;
}

}  // namespace hone
