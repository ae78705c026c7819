#pragma once

#include <string>
#include <vector>

#include "compile/interface.h"
#include "protocol/messages.h"

namespace hone::worker {

// Loads the library if need be, for good. Null if it has no such symbol.
void* find_symbol(const std::string& library, const char* symbol);

// A loaded kernel with its arguments. The device supplies the addresses.
class Kernel {
 public:
  explicit Kernel(const Bind& request);
  Kernel(const Kernel&) = delete;
  Kernel& operator=(const Kernel&) = delete;
  ~Kernel();

  // The request's slots, then the workspace as one more output.
  const std::vector<Slot>& slots() const { return slots_; }
  // Calls `body(index, slot)` for each output that has any bytes, and not for the workspace.
  template <typename Body>
  void for_each_output(const Body& body) const {
    for (size_t i = 0; i + 1 < slots_.size(); ++i) {
      if (slots_[i].is_written() && slots_[i].bytes > 0) body(i, slots_[i]);
    }
  }

  void set_address(size_t slot, void* address) { arguments_[slot] = address; }
  void set_stream(void* stream) { arguments_.back() = stream; }

  void prepare();
  bool is_prepared() const { return release_ != nullptr; }
  // Null, or the CUDA error that the call left behind.
  const char* run() const { return run_(arguments_.data()); }

 private:
  std::string library_;
  std::vector<Slot> slots_;
  std::vector<void*> arguments_;
  EntryPoint run_;
  EntryPoint release_ = nullptr;
};

}  // namespace hone::worker
