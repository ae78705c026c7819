#pragma once

#include "worker/cuda/driver.h"
#include "worker/kernel.h"

namespace hone::worker {

// One call of a kernel's `run`, recorded. Its host code never runs again.
class Graph {
 public:
  // Throws Rejected if `run` does something that a graph cannot hold.
  Graph(const Kernel& kernel, CUstream stream);
  Graph(const Graph&) = delete;
  Graph& operator=(const Graph&) = delete;
  ~Graph();

  bool empty() const { return nodes_.empty(); }
  // Throws Rejected unless all work is kernels, memsets and copies within the device.
  void require_device_work_only() const;

  void instantiate();
  void launch() const;

 private:
  CUgraph graph_ = nullptr;
  CUgraphExec executable_ = nullptr;
  std::vector<CUgraphNode> nodes_;
};

// Throws Rejected if `error`, as Kernel::run returned it, is not null.
void check_launch(const char* error);

}  // namespace hone::worker
