#include "worker/cuda/graph.h"

#include <fmt/format.h>

#include "util/text.h"
#include "worker/device.h"

namespace hone::worker {
namespace {

bool is_on_device(CUmemorytype stated, CUdeviceptr address) {
  if (stated != CU_MEMORYTYPE_UNIFIED && stated != CU_MEMORYTYPE_DEVICE) return false;
  unsigned actual = 0;
  return driver().cuPointerGetAttribute(&actual, CU_POINTER_ATTRIBUTE_MEMORY_TYPE, address) ==
             CUDA_SUCCESS &&
         actual == CU_MEMORYTYPE_DEVICE;
}

// Null if the node is allowed.
const char* objection_to(CUgraphNode node) {
  CUgraphNodeType type{};
  check(driver().cuGraphNodeGetType(node, &type));
  switch (type) {
    case CU_GRAPH_NODE_TYPE_KERNEL:
    case CU_GRAPH_NODE_TYPE_MEMSET:
    case CU_GRAPH_NODE_TYPE_EMPTY:
      return nullptr;
    case CU_GRAPH_NODE_TYPE_MEMCPY: {
      CUDA_MEMCPY3D copy{};
      check(driver().cuGraphMemcpyNodeGetParams(node, &copy));
      const bool allowed = is_on_device(copy.srcMemoryType, copy.srcDevice) &&
                           is_on_device(copy.dstMemoryType, copy.dstDevice);
      return allowed ? nullptr : "copies to or from the host; pass values as kernel arguments";
    }
    case CU_GRAPH_NODE_TYPE_HOST:
      return "enqueues a host function; do that work in a kernel";
    case CU_GRAPH_NODE_TYPE_MEM_ALLOC:
    case CU_GRAPH_NODE_TYPE_MEM_FREE:
      return "allocates memory; ask for it with workspace_bytes";
    default:
      return "enqueues something other than kernels, memsets and device-to-device copies";
  }
}

}  // namespace

Graph::Graph(const Kernel& kernel, CUstream stream) {
  check(driver().cuStreamBeginCapture(stream, CU_STREAM_CAPTURE_MODE_GLOBAL));
  const char* launch_error = kernel.run();
  const CUresult ended = driver().cuStreamEndCapture(stream, &graph_);
  if (ended == CUDA_ERROR_STREAM_CAPTURE_UNJOINED) {
    throw Rejected(Status::invalid,
                   "`run` forks work to another stream and does not join it; make `stream` wait "
                   "for an event recorded on the other one");
  }
  // A launch that fails ends the capture too, and any later call then blames only the capture.
  if (launch_error != nullptr && !contains(launch_error, "captur")) check_launch(launch_error);
  if (ended == CUDA_ERROR_STREAM_CAPTURE_INVALIDATED) {
    throw Rejected(Status::invalid,
                   "`run` is captured into a CUDA graph, and the capture broke. Either it did what "
                   "capture forbids (a synchronise, cudaMalloc, cudaFree or a blocking copy: only "
                   "enqueue work on `stream`, and take scratch memory from the workspace), or a "
                   "launch failed (check its grid, block and shared memory sizes)");
  }
  check_launch(launch_error);
  if (ended != CUDA_SUCCESS)
    throw Rejected(Status::invalid, "capturing `run` failed: " + describe(ended));
  size_t count = 0;
  check(driver().cuGraphGetNodes(graph_, nullptr, &count));
  nodes_.resize(count);
  if (count > 0) check(driver().cuGraphGetNodes(graph_, nodes_.data(), &count));
}

Graph::~Graph() {
  if (executable_ != nullptr) driver().cuGraphExecDestroy(executable_);
  driver().cuGraphDestroy(graph_);
}

void Graph::require_device_work_only() const {
  for (CUgraphNode node : nodes_) {
    if (const char* objection = objection_to(node)) {
      throw Rejected(Status::invalid, fmt::format("`run` {}", objection));
    }
  }
}

void Graph::instantiate() {
  check(driver().cuGraphInstantiateWithFlags(&executable_, graph_, 0));
  check(driver().cuGraphUpload(executable_, work_stream()));
}

void Graph::launch() const { check(driver().cuGraphLaunch(executable_, work_stream())); }

void check_launch(const char* error) {
  if (error == nullptr) return;
  throw Rejected(
      Status::crash,
      fmt::format("a CUDA call or launch in `run` failed: {}. Check the grid and block "
                  "sizes at this shape; more than 48 KB of shared memory must be dynamic "
                  "and needs cudaFuncSetAttribute",
                  error));
}

}  // namespace hone::worker
