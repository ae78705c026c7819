#include "export/isolation.h"

#include <fmt/format.h>

#include "export/rewriting.h"
#include "task/outline.h"
#include "task/source_file.h"
#include "util/text.h"

namespace hone {
namespace {

// A kernel that overloads one of these in its namespace would hide the global ones.
constexpr std::string_view kMathFunctions =
    "abs fabs fabsf fmin fminf fmax fmaxf fma fmaf fmod fmodf sqrt sqrtf cbrt exp expf exp2 exp2f "
    "expm1 log logf log2 log2f log1p pow powf sin sinf cos cosf tan tanh tanhf erf erff floor "
    "floorf ceil ceilf round roundf rint rintf trunc truncf hypot copysign";
constexpr std::string_view kCudaFunctions =
    "min max rsqrt rsqrtf __expf __logf __ldg __ldcs __ldcg __stcs __stcg __shfl_sync "
    "__shfl_up_sync __shfl_down_sync __shfl_xor_sync atomicAdd atomicSub atomicMin atomicMax "
    "atomicExch atomicCAS atomicAnd atomicOr atomicXor make_float2 make_float3 make_float4 "
    "make_double2 make_double3 make_int2 make_int3 make_int4 make_uint2 make_uint3 make_uint4";
// These stay global: a kernel opens them to specialise a template, or has our headers inlined.
constexpr std::string_view kLibraryNamespaces = "std cuda cub thrust hone";

std::set<std::string> defined_functions(const std::string& source) {
  std::set<std::string> names;
  for (const Declaration& declaration : outline(source)) {
    if (declaration.kind == Declaration::Kind::function) names.insert(declaration.names.front());
  }
  return names;
}

// C linkage ignores namespaces. Only what is declared and not defined here, as libc's, keeps it.
std::string with_cpp_linkage(const std::string& source, const std::set<std::string>& defined) {
  Rewriter code(source, Rewriter::Macros::words);
  for (size_t i = 0; i < code.tokens().size(); ++i) {
    if (code.word(i) != "\"C\"" || code.word(i - 1) != "extern") continue;
    const bool is_block = code.word(i + 1) == "{";
    const size_t end = is_block ? closing_bracket(code.tokens(), i + 1) : code.find(i, {"{", ";"});
    bool is_own = !is_block && code.word(end) != ";";
    for (size_t at = i; at < end; ++at) {
      is_own |= code.word(at) == "define" ||
                (code.word(at + 1) == "(" && defined.contains(std::string(code.word(at))));
    }
    if (is_own) code.replace(i, "\"C++\"");
  }
  return code.result();
}

std::string global_overloads(const std::set<std::string>& defined, Target target) {
  std::string text;
  for (const std::string& name : defined) {
    if (contains_name(kMathFunctions, name) ||
        (target == Target::cuda && contains_name(kCudaFunctions, name))) {
      text += fmt::format("using ::{};\n", name);
    }
  }
  return text;
}

}  // namespace

std::string isolated(const std::string& source, const std::string& space, Target target) {
  const std::set<std::string> defined = defined_functions(source);
  const std::string text = with_cpp_linkage(source, defined);
  const std::string open = fmt::format("inline namespace {} {{", space);
  const std::string close = fmt::format("}}  // namespace {}", space);

  // Includes stay where they are, since macros and conditions before them may matter.
  Rewriter code(text, Rewriter::Macros::whole);
  for (size_t i = 0; i < code.tokens().size(); ++i) {
    const std::string_view word = code.word(i);
    if (!included_name(word).empty()) {
      code.replace(i, fmt::format("{}\n{}\n{}", close, word, open));
    } else if (word == "namespace" && is_identifier(code.word(i + 1)) &&
               contains_name(kLibraryNamespaces, code.word(i + 1)) &&
               code.word(code.find(i, {"{", ";"})) == "{") {
      code.replace(i, close + "\nnamespace");
      i = closing_bracket(code.tokens(), code.find(i, {"{"}));
      code.replace(i, "}\n" + open);
    } else if (word == "{") {
      i = closing_bracket(code.tokens(), i);
    }
  }
  const std::string overloads = global_overloads(defined, target);
  const std::string whole =
      fmt::format("{}{}\n{}{}\n{}\n", overloads.empty() ? "" : "#include <math.h>\n", open,
                  overloads, code.result(), close);
  return replace_all(whole, open + "\n" + close + "\n", "");
}

}  // namespace hone
