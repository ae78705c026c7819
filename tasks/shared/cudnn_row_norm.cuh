// A whole vendor.cu: a norm of each row by cuDNN's graph interface, with the first engine that its
// heuristics offer. The including file defines norm_mode().
#pragma once

#include "cudnn.cuh"

static cudnnBackendNormMode_t norm_mode();

using Descriptor = cudnnBackendDescriptor_t;

static std::vector<Descriptor> descriptors;
static Descriptor plan;
static Descriptor arguments;
static void* scratch;  // its size is known only once the plan is
static float epsilon = 1e-5F;

static Descriptor create(cudnnBackendDescriptorType_t type) {
  cudnnBackendCreateDescriptor(type, &descriptors.emplace_back());
  return descriptors.back();
}

template <typename T>
static void set(Descriptor of, cudnnBackendAttributeName_t name, cudnnBackendAttributeType_t type,
                T value) {
  cudnnBackendSetAttribute(of, name, type, 1, &value);
}

enum TensorId : int64_t { kX = 1, kWeight, kBias, kEpsilon, kY };

static Descriptor describe_matrix(TensorId id, int64_t rows, int64_t cols) {
  const int64_t sizes[] = {rows, cols, 1, 1};
  const int64_t strides[] = {cols, 1, cols, cols};
  const bool on_host = id == kEpsilon;
  const Descriptor tensor = create(CUDNN_BACKEND_TENSOR_DESCRIPTOR);
  set(tensor, CUDNN_ATTR_TENSOR_UNIQUE_ID, CUDNN_TYPE_INT64, id);
  set(tensor, CUDNN_ATTR_TENSOR_DATA_TYPE, CUDNN_TYPE_DATA_TYPE,
      on_host ? CUDNN_DATA_FLOAT : kDnnType);
  set(tensor, CUDNN_ATTR_TENSOR_BYTE_ALIGNMENT, CUDNN_TYPE_INT64, int64_t{16});
  if (on_host) set(tensor, CUDNN_ATTR_TENSOR_IS_BY_VALUE, CUDNN_TYPE_BOOLEAN, true);
  cudnnBackendSetAttribute(tensor, CUDNN_ATTR_TENSOR_DIMENSIONS, CUDNN_TYPE_INT64, 4, sizes);
  cudnnBackendSetAttribute(tensor, CUDNN_ATTR_TENSOR_STRIDES, CUDNN_TYPE_INT64, 4, strides);
  cudnnBackendFinalize(tensor);
  return tensor;
}

static Descriptor describe_graph(int64_t rows, int64_t cols) {
  const Descriptor norm = create(CUDNN_BACKEND_OPERATION_NORM_FORWARD_DESCRIPTOR);
  const auto connect = [&](cudnnBackendAttributeName_t port, Descriptor tensor) {
    set(norm, port, CUDNN_TYPE_BACKEND_DESCRIPTOR, tensor);
  };
  set(norm, CUDNN_ATTR_OPERATION_NORM_FWD_MODE, CUDNN_TYPE_NORM_MODE, norm_mode());
  set(norm, CUDNN_ATTR_OPERATION_NORM_FWD_PHASE, CUDNN_TYPE_NORM_FWD_PHASE,
      CUDNN_NORM_FWD_INFERENCE);
  connect(CUDNN_ATTR_OPERATION_NORM_FWD_XDESC, describe_matrix(kX, rows, cols));
  connect(CUDNN_ATTR_OPERATION_NORM_FWD_SCALE_DESC, describe_matrix(kWeight, 1, cols));
  connect(CUDNN_ATTR_OPERATION_NORM_FWD_BIAS_DESC, describe_matrix(kBias, 1, cols));
  connect(CUDNN_ATTR_OPERATION_NORM_FWD_EPSILON_DESC, describe_matrix(kEpsilon, 1, 1));
  connect(CUDNN_ATTR_OPERATION_NORM_FWD_YDESC, describe_matrix(kY, rows, cols));
  cudnnBackendFinalize(norm);

  const Descriptor graph = create(CUDNN_BACKEND_OPERATIONGRAPH_DESCRIPTOR);
  set(graph, CUDNN_ATTR_OPERATIONGRAPH_OPS, CUDNN_TYPE_BACKEND_DESCRIPTOR, norm);
  set(graph, CUDNN_ATTR_OPERATIONGRAPH_HANDLE, CUDNN_TYPE_HANDLE, dnn);
  cudnnBackendFinalize(graph);
  return graph;
}

// False if none of these heuristics' engines takes the graph.
static bool find_plan(Descriptor graph, cudnnBackendHeurMode_t mode) {
  const Descriptor heuristics = create(CUDNN_BACKEND_ENGINEHEUR_DESCRIPTOR);
  set(heuristics, CUDNN_ATTR_ENGINEHEUR_OPERATION_GRAPH, CUDNN_TYPE_BACKEND_DESCRIPTOR, graph);
  set(heuristics, CUDNN_ATTR_ENGINEHEUR_MODE, CUDNN_TYPE_HEUR_MODE, mode);
  cudnnBackendFinalize(heuristics);

  constexpr int64_t kMostEngines = 16;
  Descriptor engines[kMostEngines];
  for (Descriptor& engine : engines) engine = create(CUDNN_BACKEND_ENGINECFG_DESCRIPTOR);
  int64_t offered = 0;
  cudnnBackendGetAttribute(heuristics, CUDNN_ATTR_ENGINEHEUR_RESULTS, CUDNN_TYPE_BACKEND_DESCRIPTOR,
                           kMostEngines, &offered, engines);
  for (int64_t i = 0; i < offered && i < kMostEngines; ++i) {
    plan = create(CUDNN_BACKEND_EXECUTION_PLAN_DESCRIPTOR);
    set(plan, CUDNN_ATTR_EXECUTION_PLAN_HANDLE, CUDNN_TYPE_HANDLE, dnn);
    set(plan, CUDNN_ATTR_EXECUTION_PLAN_ENGINE_CONFIG, CUDNN_TYPE_BACKEND_DESCRIPTOR, engines[i]);
    if (cudnnBackendFinalize(plan) == CUDNN_STATUS_SUCCESS) return true;
  }
  return false;
}

extern "C" void prepare(const real* x, const real* weight, const real* bias, real* y, int64_t rows,
                        int64_t cols, void*, cudaStream_t stream) {
  open_dnn(stream);
  const Descriptor graph = describe_graph(rows, cols);
  if (!find_plan(graph, CUDNN_HEUR_MODE_A)) find_plan(graph, CUDNN_HEUR_MODE_FALLBACK);
  int64_t scratch_bytes = 0;
  int64_t returned = 0;
  cudnnBackendGetAttribute(plan, CUDNN_ATTR_EXECUTION_PLAN_WORKSPACE_SIZE, CUDNN_TYPE_INT64, 1,
                           &returned, &scratch_bytes);
  cudaMalloc(&scratch, scratch_bytes);

  const int64_t ids[] = {kX, kWeight, kBias, kEpsilon, kY};
  const void* addresses[] = {x, weight, bias, &epsilon, y};
  arguments = create(CUDNN_BACKEND_VARIANT_PACK_DESCRIPTOR);
  cudnnBackendSetAttribute(arguments, CUDNN_ATTR_VARIANT_PACK_UNIQUE_IDS, CUDNN_TYPE_INT64, 5, ids);
  cudnnBackendSetAttribute(arguments, CUDNN_ATTR_VARIANT_PACK_DATA_POINTERS, CUDNN_TYPE_VOID_PTR, 5,
                           addresses);
  set(arguments, CUDNN_ATTR_VARIANT_PACK_WORKSPACE, CUDNN_TYPE_VOID_PTR, scratch);
  cudnnBackendFinalize(arguments);
}

extern "C" void release() {
  for (; !descriptors.empty(); descriptors.pop_back())
    cudnnBackendDestroyDescriptor(descriptors.back());
  cudaFree(scratch);
  scratch = nullptr;
  close_dnn();
}

extern "C" void run(const real*, const real*, const real*, real*, int64_t, int64_t, void*,
                    cudaStream_t) {
  cudnnBackendExecute(dnn, plan, arguments);
}
