#include "export/names.h"

#include <dlfcn.h>
#include <fmt/format.h>

#include "util/error.h"
#include "util/text.h"

namespace hone {
namespace {

constexpr size_t kMaxNameLength = 64;

constexpr std::string_view kPythonWords =
    "False None True and as assert async await break class continue def del elif else except "
    "finally for from global if import in is lambda nonlocal not or pass raise return try while "
    "with yield torch";

constexpr std::string_view kCppKeywords =
    "alignas alignof and_eq asm auto bitand bitor bool case catch char char8_t char16_t char32_t "
    "compl concept const consteval constexpr constinit const_cast co_await co_return co_yield "
    "decltype default delete do double dynamic_cast enum explicit export extern false float friend "
    "goto inline int long mutable namespace new noexcept not_eq nullptr operator or_eq private "
    "protected public register reinterpret_cast requires restrict short signed sizeof static "
    "static_assert static_cast struct switch template this thread_local throw true typedef typeid "
    "typename typeof union unsigned using virtual void volatile wchar_t xor xor_eq";

// What a kernel, CUDA, PyTorch or the exported code has at global scope.
constexpr std::string_view kTakenNames =
    "main run prepare release workspace_bytes real name min max std hone cuda cub thrust at c10";

Result<void> check_name(const std::string& name) {
  if (!is_identifier(name) || name.starts_with('_') || name.size() > kMaxNameLength) {
    return fail(fmt::format("is not a letter followed by at most {} letters, digits or underscores",
                            kMaxNameLength - 1));
  }
  if (contains_name(kCppKeywords, name)) return fail("is a keyword of C++");
  if (contains_name(kPythonWords, name)) return fail("is reserved in Python");
  if (contains_name(kTakenNames, name) || name.starts_with("hone_"))
    return fail("is taken by the code around the kernel");
  // A C function of that name would silently replace the library's, in the user's whole program.
  if (dlsym(RTLD_DEFAULT, name.c_str()) != nullptr) return fail("is taken by a system library");
  return {};
}

}  // namespace

std::string function_name(const std::string& asked, const std::string& task_name) {
  std::string name = asked;
  if (asked.empty()) {
    for (const char character : task_name) {
      if (is_name_character(character)) {
        name += character;
      } else if (!name.empty() && !name.ends_with('_')) {
        name += '_';
      }
    }
    while (name.ends_with('_')) name.pop_back();
  }
  const auto usable = check_name(name);
  if (usable) return name;
  throw UsageError(fmt::format("{} `{}` {}: choose another with --name",
                               asked.empty() ? "the task's name" : "the name",
                               shorten(asked.empty() ? task_name : asked, 80), usable.error()));
}

std::string python_name(const std::string& argument) {
  return contains_name(kPythonWords, argument) ? argument + "_" : argument;
}

}  // namespace hone
