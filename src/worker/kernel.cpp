#include "worker/kernel.h"

#include <dlfcn.h>
#include <fmt/format.h>

#include "worker/device.h"

namespace hone::worker {
namespace {

// More than any device has, and safe to round up.
constexpr size_t kMaxWorkspaceBytes = size_t{1} << 40;

template <typename Pointer>
Pointer require_symbol(const std::string& library, const char* symbol) {
  void* address = find_symbol(library, symbol);
  if (address == nullptr) throw Rejected(Status::invalid, "it hides hone's entry points");
  return reinterpret_cast<Pointer>(address);
}

}  // namespace

void* find_symbol(const std::string& library, const char* symbol) {
  void* handle = dlopen(library.c_str(), RTLD_NOW | RTLD_LOCAL);
  if (handle == nullptr) {
    throw Rejected(Status::build_error, fmt::format("it cannot be loaded: {}", dlerror()));
  }
  return dlsym(handle, symbol);
}

Kernel::Kernel(const Bind& request)
    : library_(request.library),
      slots_(request.slots),
      run_(require_symbol<EntryPoint>(library_, kCallSymbol)) {
  slots_.push_back({"workspace", Role::out});
  for (Slot& slot : slots_) arguments_.push_back(&slot.bits);
  arguments_.push_back(nullptr);  // the stream
  // A reference has no workspace.
  if (void* symbol = find_symbol(library_, kWorkspaceSymbol)) {
    slots_.back().bytes = reinterpret_cast<WorkspaceEntryPoint>(symbol)(arguments_.data());
  }
  if (slots_.back().bytes > kMaxWorkspaceBytes) {
    throw Rejected(Status::invalid, fmt::format("workspace_bytes asks for {} bytes; did a size go "
                                                "negative?",
                                                slots_.back().bytes));
  }
}

Kernel::~Kernel() {
  if (release_ != nullptr) release_(arguments_.data());
}

void Kernel::prepare() {
  void* symbol = find_symbol(library_, kPrepareSymbol);
  if (symbol == nullptr) return;
  if (const char* error = reinterpret_cast<EntryPoint>(symbol)(arguments_.data())) {
    throw Rejected(Status::crash, fmt::format("`prepare` failed: {}", error));
  }
  release_ = require_symbol<EntryPoint>(library_, kReleaseSymbol);
}

}  // namespace hone::worker
