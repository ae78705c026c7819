#pragma once

#include <dlfcn.h>

namespace hone::worker {

// False if `library`, which dlopen gave, is null or lacks the function.
template <typename Pointer>
bool load_symbol(void* library, const char* name, Pointer& function) {
  function = library == nullptr ? nullptr : reinterpret_cast<Pointer>(dlsym(library, name));
  return function != nullptr;
}

}  // namespace hone::worker
