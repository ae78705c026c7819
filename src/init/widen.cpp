#include "init/widen.h"

#include <fmt/format.h>

#include <cmath>
#include <limits>

#include "init/words.h"
#include "util/text.h"

namespace hone {
namespace {

// Each has a twin for floats that ends in f.
constexpr std::string_view kMaths =
    "sqrt rsqrt cbrt rcbrt exp exp2 exp10 expm1 log log2 log10 log1p pow sin cos tan sincos sinpi "
    "cospi sincospi asin acos atan atan2 sinh cosh tanh asinh acosh atanh erf erfc erfinv tgamma "
    "lgamma fabs fmin fmax fmod fma fdim hypot floor ceil round rint trunc nearbyint lrint lround "
    "copysign ldexp frexp modf remainder normcdf j0 j1 y0 y1";

// What float2, float3 and float4 become.
constexpr std::string_view kVectors = R"(struct real2 { real x, y; };
struct real3 { real x, y, z; };
struct real4 { real x, y, z, w; };
#define make_real2(x, y) (real2{real(x), real(y)})
#define make_real3(x, y, z) (real3{real(x), real(y), real(z)})
#define make_real4(x, y, z, w) (real4{real(x), real(y), real(z), real(w)})
)";

constexpr double kFinestInFloat = 1e-6;

// The value of a floating literal, in C or in Fortran.
std::optional<double> float_literal(std::string_view word) {
  std::string text = replace_all(lower_case(word.substr(0, word.find('_'))), "d", "e");
  if (text.ends_with('f')) text.pop_back();
  return is_identifier(word) || text.find_first_of(".e") == std::string::npos ? std::nullopt
                                                                              : parse_number(text);
}

bool depends_on_bits(Words words, size_t at) {
  const std::string_view word = words[at].text;
  const bool is_integer = is_among(word, "int unsigned long int32_t uint32_t int64_t uint64_t");
  const bool puns = is_integer && word_at(words, at + 1) == "*" &&
                    (word_at(words, at + 3) == "&" || word_at(words, at + 4) == "&");
  return puns || contains(word, "_as_") || word.starts_with("_mm") || word.starts_with("__m1") ||
         word.starts_with("__m2") || word.starts_with("__m5") ||
         is_among(word,
                  "union asm __asm__ bit_cast int4 uint4 vector_size wmma __pipeline_memcpy_async");
}

// A loop that runs until a residual is tiny would never end in float.
bool iterates_to_double_precision(const Routine& routine) {
  const bool is_fortran = routine.kind == SourceKind::fortran;
  const std::string text =
      is_fortran ? replace_all(replace_all(lower_case(routine.source), "d-", "e-"), "'", " ")
                 : routine.source;
  const auto words = words_with_macros(text);
  bool loops = false;
  bool is_fine = false;
  for (size_t i = 0; i < words.size(); ++i) {
    const double value = float_literal(words[i].text).value_or(0);
    is_fine |= (value > 0 && value < kFinestInFloat) || words[i].text == "DBL_EPSILON";
    // Not the `while (0)` of a macro.
    loops |= (words[i].text == "while" && word_at(words, i + 2) != "0") ||
             (words[i].text == ";" && word_at(words, i + 1) == ";") ||
             (is_fortran && is_among(words[i].text, "exit goto"));
  }
  return loops && is_fine;
}

std::optional<std::string> widened(Words words, size_t at, ElementType real) {
  const std::string_view word = words[at].text;
  const std::string own(cpp_name(real));
  if (word == own) return word_at(words, at - 1) == "long" ? std::nullopt : std::optional("real");
  for (const std::string prefix : {"", "make_"}) {
    if (word.size() == (prefix + own).size() + 1 && word.starts_with(prefix + own) &&
        is_among(word.substr(word.size() - 1), "2 3 4"))
      return prefix + "real" + word.back();
  }
  if (const auto value = float_literal(word)) {
    const bool fits = *value == 0 || std::isnormal(static_cast<float>(*value));
    const bool is_float = lower_case(word).ends_with('f');
    if (fits && is_float == (real == ElementType::f32)) return "(real)" + std::string(word);
  }
  if (real != ElementType::f32 || !word.ends_with('f') || word_at(words, at + 1) != "(")
    return std::nullopt;
  // The fast intrinsics, such as __expf, give way to the exact functions too.
  const size_t skipped = word.starts_with("__") ? 2 : 0;
  const std::string_view name = word.substr(skipped, word.size() - skipped - 1);
  return is_among(name, kMaths) ? std::optional(std::string(name)) : std::nullopt;
}

}  // namespace

std::string obstacle_to_widening(const Routine& routine, ElementType real) {
  if (real == ElementType::f64 && iterates_to_double_precision(routine))
    return "it seems to iterate to a threshold that f32 cannot reach";
  if (routine.kind == SourceKind::fortran) {
    for (const Parameter& parameter : routine.parameters) {
      if (parameter.is_array() && is_float(parameter.type) && parameter.type != real)
        return "its arrays are of two kinds of real";
    }
    return "";
  }
  const auto words = words_with_macros(routine.source);
  for (size_t i = 0; i < words.size(); ++i) {
    if (depends_on_bits(words, i))
      return fmt::format("it depends on the bits of a float, at `{}`", words[i].text);
  }
  return "";
}

std::string widen(const std::string& source, ElementType real) {
  const auto words = words_with_macros(source);
  Edits edits(source);
  bool has_vectors = false;
  for (size_t i = 0; i < words.size(); ++i) {
    const auto replacement = widened(words, i, real);
    if (!replacement) continue;
    has_vectors |= is_among(*replacement, "real2 real3 real4 make_real2 make_real3 make_real4");
    edits.replace(words[i].text, *replacement);
  }
  return std::string(has_vectors ? kVectors : "") + edits.result();
}

}  // namespace hone
