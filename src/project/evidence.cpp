#include "project/evidence.h"

#include <fmt/format.h>

#include <cmath>
#include <cstring>

#include "project/printed.h"
#include "util/text.h"

namespace hone {
namespace {

constexpr size_t kSampledValues = 4096;
constexpr size_t kFewBytes = 256;

bool is_text(std::string_view bytes) {
  return std::none_of(bytes.begin(), bytes.end(), [](unsigned char byte) {
    return byte < ' ' && byte != '\n' && byte != '\r' && byte != '\t' && byte != '\x1b';
  });
}

void add_copies(size_t size, Copies& copies, Evidence& evidence) {
  for (size_t i = 0; i < copies.last.size(); ++i) {
    // An earlier copy is the same one only where there are as many.
    const std::string which =
        i == 0 ? "the last copy" : fmt::format("copy {} of {}", copies.count - i, copies.count);
    evidence[fmt::format("{} of {} bytes from the device", which, size)] = {
        Series::Kind::copy, std::move(copies.last[i])};
  }
}

// Random bits and integers mostly make numbers that no program computes with.
template <typename Float>
bool could_be(std::string_view bytes, double largest) {
  if (bytes.size() % sizeof(Float) != 0) return false;
  const size_t count = bytes.size() / sizeof(Float);
  size_t usual = 0;
  size_t tiny = 0;
  size_t odd = 0;
  for (size_t i = 0; i < count; i += count / kSampledValues / 2 * 2 + 1) {
    Float value = 0;
    std::memcpy(&value, bytes.data() + i * sizeof(Float), sizeof value);
    if (value != 0)
      ++(std::abs(value) < 1 / largest ? tiny : std::abs(value) < largest ? usual : odd);
  }
  // Values that decay do become tiny, but none becomes huge.
  return 10 * usual > tiny && 20 * odd < usual;
}

// Doubles with short values, such as 1.5, also pass for pairs of floats.
bool has_empty_low_words(std::string_view bytes) {
  for (size_t i = 0; i < bytes.size(); i += sizeof(double)) {
    if (bytes.substr(i, sizeof(float)).find_first_not_of('\0') != std::string_view::npos)
      return false;
  }
  return true;
}

}  // namespace

Evidence evidence_of(Trace& trace, const std::vector<Pattern>& masks) {
  Evidence evidence;
  add_printed("the output", trace.printed, masks, evidence);
  add_printed("the error output", trace.errors, masks, evidence);
  for (auto& [name, bytes] : trace.files) {
    if (is_text(bytes)) {
      add_printed(name, std::exchange(bytes, {}), masks, evidence);
    } else {
      evidence["the file " + name] = {Series::Kind::file, std::exchange(bytes, {})};
    }
  }
  if (!trace.gpu) return evidence;
  for (auto& [size, copies] : trace.gpu->copies) add_copies(size, copies, evidence);
  return evidence;
}

ElementType guess_type(std::string_view bytes, ElementType usual) {
  const bool as_floats = could_be<float>(bytes, 1e18);
  const bool as_doubles = could_be<double>(bytes, 1e150);
  if (as_floats && as_doubles) {
    if (has_empty_low_words(bytes)) return ElementType::f64;
    // The low words of many doubles would not all have passed for floats.
    return bytes.size() > kFewBytes ? ElementType::f32 : usual;
  }
  return as_floats ? ElementType::f32 : as_doubles ? ElementType::f64 : ElementType::u8;
}

}  // namespace hone
