#include "export/default_queue.h"

#include <fmt/format.h>

#include <array>
#include <set>

#include "export/rewriting.h"
#include "task/source_file.h"
#include "util/text.h"

namespace hone {
namespace {

constexpr std::string_view kWord = "stream";

using Pair = std::pair<std::string_view, std::string_view>;

constexpr std::array<Pair, 7> kNames{{{"cudaStream_t", "decltype(nullptr)"},
                                      {"CUstream", "decltype(nullptr)"},
                                      {"cudaStreamDefault", "nullptr"},
                                      {"cudaStreamLegacy", "nullptr"},
                                      {"cudaStreamPerThread", "nullptr"},
                                      {"CU_STREAM_LEGACY", "nullptr"},
                                      {"CU_STREAM_PER_THREAD", "nullptr"}}};

// A library's handle is on the default queue unless it is told otherwise.
constexpr std::array<Pair, 9> kCalls{{{"cudaStreamSynchronize", "cudaDeviceSynchronize()"},
                                      {"cuStreamSynchronize", "cuCtxSynchronize()"},
                                      {"cublasSetStream", "CUBLAS_STATUS_SUCCESS"},
                                      {"cublasSetStream_v2", "CUBLAS_STATUS_SUCCESS"},
                                      {"cudnnSetStream", "CUDNN_STATUS_SUCCESS"},
                                      {"cufftSetStream", "CUFFT_SUCCESS"},
                                      {"curandSetStream", "CURAND_STATUS_SUCCESS"},
                                      {"cusolverDnSetStream", "CUSOLVER_STATUS_SUCCESS"},
                                      {"cusparseSetStream", "CUSPARSE_STATUS_SUCCESS"}}};

constexpr std::array kToolkitPrefixes = {"cuda",     "cuStream", "cuCtx", "CU_",    "CUDA_",
                                         "CUstream", "cublas",   "cudnn", "cufft",  "curand",
                                         "cusolver", "cusparse", "_mm_",  "_mm256", "_mm512"};
constexpr std::array kLibraryScopes = {"std", "cuda", "cub", "thrust", "access_property"};
constexpr std::array kPrinting = {"cout", "cerr", "clog", "cin"};

bool has_the_word(std::string_view text) { return contains(lower_case(text), kWord); }

template <size_t kCount>
std::string replacement_in(const std::array<Pair, kCount>& table, std::string_view name) {
  for (const auto& [from, to] : table) {
    if (from == name) return std::string(to);
  }
  return "";
}

bool is_foreign(const Rewriter& code, size_t at) {
  const std::string_view name = code.word(at);
  // Such as a variable named cuda_stream.
  if (name.starts_with("cuda_")) return false;
  return (code.word(at - 1) == "::" && is_one_of(code.word(at - 2), kLibraryScopes)) ||
         std::any_of(kToolkitPrefixes.begin(), kToolkitPrefixes.end(),
                     [&](const char* prefix) { return name.starts_with(prefix); });
}

// A launch configuration that starts as zeros is on the default queue, so its field is dropped.
std::string without_configured_queues(const std::string& source) {
  Rewriter code(source, Rewriter::Macros::words);
  std::set<std::string_view> configurations;
  for (size_t i = 0; i < code.tokens().size(); ++i) {
    const bool sets_field =
        code.word(i + 1) == "." && has_the_word(code.word(i + 2)) && code.word(i + 3) == "=";
    if (code.word(i) == "cudaLaunchConfig_t" || code.word(i) == "CUlaunchConfig") {
      configurations.insert(code.word(i + 1));
      if (code.word(i + 2) == ";") code.replace(i + 2, "{};");
    } else if (sets_field && configurations.contains(code.word(i))) {
      const size_t end = code.find(i, {";"});
      code.replace(i, end, "{}");
      i = end;
    } else if (sets_field && code.word(i) == "," && !configurations.empty()) {
      const size_t end = code.find(i + 1, {",", "}"}) - 1;
      code.replace(i, end, "");
      i = end;
    }
  }
  return code.result();
}

std::string with_word_as(const std::string& text, const std::string& substitute) {
  const std::string lower = lower_case(text);
  std::string result;
  size_t copied = 0;
  for (size_t at = lower.find(kWord); at != std::string::npos; at = lower.find(kWord, copied)) {
    std::string word = substitute;
    for (size_t i = 0; i < word.size() && i < kWord.size(); ++i) {
      if (text[at + i] != lower[at + i]) word[i] = static_cast<char>(std::toupper(word[i]));
    }
    result.append(text, copied, at - copied).append(word);
    copied = at + kWord.size();
  }
  return result.append(text, copied);
}

}  // namespace

Result<std::string> on_default_queue(const std::string& source) {
  const std::string text = without_configured_queues(source);
  Rewriter code(text, Rewriter::Macros::words);
  for (size_t i = 0; i < code.tokens().size(); ++i) {
    const std::string_view word = code.word(i);
    if (!has_the_word(word)) continue;
    if (const std::string_view header = included_name(word); has_the_word(header)) {
      const bool prints = std::any_of(kPrinting.begin(), kPrinting.end(),
                                      [&](const char* name) { return contains_name(text, name); });
      if (prints || contains(header, "/")) return fail(fmt::format("it needs {}", header));
      code.replace(i, "");
    } else if (const std::string name = replacement_in(kNames, word); !name.empty()) {
      code.replace(i, name);
    } else if (const std::string call = replacement_in(kCalls, word);
               !call.empty() && code.word(i + 1) == "(") {
      const size_t end = closing_bracket(code.tokens(), i + 1);
      code.replace(i, end, call);
      i = end;
    } else if (is_foreign(code, i)) {
      return fail(fmt::format("it needs `{}`", shorten(word, 80)));
    }
  }
  return code.result();
}

std::string without_the_word(const std::string& text) {
  std::set<std::string> names;
  for (auto at = text.begin(); at != text.end();) {
    const auto first = std::find_if(at, text.end(), is_name_character);
    at = std::find_if_not(first, text.end(), is_name_character);
    names.emplace(first, at);
  }
  for (std::string substitute = "queue";; substitute += "_") {
    const bool clashes = std::any_of(names.begin(), names.end(), [&](const std::string& name) {
      return has_the_word(name) && names.contains(with_word_as(name, substitute));
    });
    if (!clashes) return with_word_as(text, substitute);
  }
}

}  // namespace hone
