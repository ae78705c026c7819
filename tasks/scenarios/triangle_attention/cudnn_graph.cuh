// A graph of operations on four-dimensional tensors, through cuDNN's backend API.
#pragma once

#include <array>
#include <cstdio>
#include <cstdlib>
#include <vector>

#include "../../shared/cudnn.cuh"

using Descriptor = cudnnBackendDescriptor_t;
using Extents = std::array<int64_t, 4>;

// Each operation takes the tensor for its result, and returns it.
class DnnGraph {
 public:
  Descriptor array(const real* data, Extents extents, Extents strides) {
    return finish(bind(tensor(kDnnType, extents, strides), data));
  }

  Descriptor array(const real* data, Extents extents) {
    return array(data, extents, dense_strides(extents));
  }

  Descriptor scalar(const float* on_host) {
    const Descriptor made = bind(tensor(CUDNN_DATA_FLOAT, {1, 1, 1, 1}, {1, 1, 1, 1}), on_host);
    set(made, CUDNN_ATTR_TENSOR_IS_BY_VALUE, CUDNN_TYPE_BOOLEAN, true);
    return finish(made);
  }

  Descriptor intermediate(Extents extents, cudnnDataType_t type = CUDNN_DATA_FLOAT) {
    const Descriptor made = tensor(type, extents, dense_strides(extents));
    set(made, CUDNN_ATTR_TENSOR_IS_VIRTUAL, CUDNN_TYPE_BOOLEAN, true);
    return finish(made);
  }

  Descriptor multiply(Descriptor a, Descriptor b, Descriptor result) {
    const Descriptor how = create(CUDNN_BACKEND_MATMUL_DESCRIPTOR);
    set(how, CUDNN_ATTR_MATMUL_COMP_TYPE, CUDNN_TYPE_DATA_TYPE, CUDNN_DATA_FLOAT);
    const Descriptor operation = create(CUDNN_BACKEND_OPERATION_MATMUL_DESCRIPTOR);
    link(operation, CUDNN_ATTR_OPERATION_MATMUL_DESC, finish(how));
    link(operation, CUDNN_ATTR_OPERATION_MATMUL_ADESC, a);
    link(operation, CUDNN_ATTR_OPERATION_MATMUL_BDESC, b);
    return append(operation, CUDNN_ATTR_OPERATION_MATMUL_CDESC, result);
  }

  Descriptor pointwise(cudnnPointwiseMode_t mode, const std::vector<Descriptor>& operands,
                       Descriptor result, cudnnDataType_t math = CUDNN_DATA_FLOAT,
                       int64_t axis = -1) {
    constexpr cudnnBackendAttributeName_t kOperands[] = {CUDNN_ATTR_OPERATION_POINTWISE_XDESC,
                                                         CUDNN_ATTR_OPERATION_POINTWISE_BDESC,
                                                         CUDNN_ATTR_OPERATION_POINTWISE_TDESC};
    const Descriptor how = create(CUDNN_BACKEND_POINTWISE_DESCRIPTOR);
    set(how, CUDNN_ATTR_POINTWISE_MODE, CUDNN_TYPE_POINTWISE_MODE, mode);
    set(how, CUDNN_ATTR_POINTWISE_MATH_PREC, CUDNN_TYPE_DATA_TYPE, math);
    if (axis >= 0) set(how, CUDNN_ATTR_POINTWISE_AXIS, CUDNN_TYPE_INT64, axis);
    const Descriptor operation = create(CUDNN_BACKEND_OPERATION_POINTWISE_DESCRIPTOR);
    link(operation, CUDNN_ATTR_OPERATION_POINTWISE_PW_DESCRIPTOR, finish(how));
    for (size_t i = 0; i < operands.size(); ++i) link(operation, kOperands[i], operands[i]);
    return append(operation, CUDNN_ATTR_OPERATION_POINTWISE_YDESC, result);
  }

  Descriptor index_along(int axis, Descriptor x, Descriptor result) {
    return pointwise(CUDNN_POINTWISE_GEN_INDEX, {x}, result, CUDNN_DATA_INT32, axis);
  }

  Descriptor reduce(cudnnReduceTensorOp_t combine, Descriptor x, Descriptor result) {
    const Descriptor how = create(CUDNN_BACKEND_REDUCTION_DESCRIPTOR);
    set(how, CUDNN_ATTR_REDUCTION_OPERATOR, CUDNN_TYPE_REDUCTION_OPERATOR_TYPE, combine);
    set(how, CUDNN_ATTR_REDUCTION_COMP_TYPE, CUDNN_TYPE_DATA_TYPE, CUDNN_DATA_FLOAT);
    const Descriptor operation = create(CUDNN_BACKEND_OPERATION_REDUCTION_DESCRIPTOR);
    link(operation, CUDNN_ATTR_OPERATION_REDUCTION_DESC, finish(how));
    link(operation, CUDNN_ATTR_OPERATION_REDUCTION_XDESC, x);
    return append(operation, CUDNN_ATTR_OPERATION_REDUCTION_YDESC, result);
  }

  // Takes the first engine that the heuristic offers and that fits the workspace.
  void plan(void* workspace, int64_t workspace_bytes) {
    binding_ = create(CUDNN_BACKEND_VARIANT_PACK_DESCRIPTOR);
    set_all(binding_, CUDNN_ATTR_VARIANT_PACK_UNIQUE_IDS, CUDNN_TYPE_INT64, bound_ids_);
    set_all(binding_, CUDNN_ATTR_VARIANT_PACK_DATA_POINTERS, CUDNN_TYPE_VOID_PTR, bound_data_);
    set(binding_, CUDNN_ATTR_VARIANT_PACK_WORKSPACE, CUDNN_TYPE_VOID_PTR, workspace);
    finish(binding_);
    for (const Descriptor engine : engines()) {
      plan_ = create(CUDNN_BACKEND_EXECUTION_PLAN_DESCRIPTOR);
      set(plan_, CUDNN_ATTR_EXECUTION_PLAN_HANDLE, CUDNN_TYPE_HANDLE, dnn);
      link(plan_, CUDNN_ATTR_EXECUTION_PLAN_ENGINE_CONFIG, engine);
      if (cudnnBackendFinalize(plan_) != CUDNN_STATUS_SUCCESS) continue;
      int64_t count = 0, needed = 0;
      require(cudnnBackendGetAttribute(plan_, CUDNN_ATTR_EXECUTION_PLAN_WORKSPACE_SIZE,
                                       CUDNN_TYPE_INT64, 1, &count, &needed));
      if (needed <= workspace_bytes) return;
    }
    require(CUDNN_STATUS_NOT_SUPPORTED);
  }

  void execute(cudaStream_t stream) const {
    require(cudnnSetStream(dnn, stream));
    require(cudnnBackendExecute(dnn, plan_, binding_));
  }

  void clear() {
    for (; !owned_.empty(); owned_.pop_back()) cudnnBackendDestroyDescriptor(owned_.back());
    *this = {};
  }

 private:
  static void require(cudnnStatus_t status) {
    if (status == CUDNN_STATUS_SUCCESS) return;
    char reason[512] = "";
    cudnnGetLastErrorString(reason, sizeof reason);
    std::fprintf(stderr, "%s: %s\n", cudnnGetErrorString(status), reason);
    std::abort();
  }

  template <typename Values>
  static void set_all(Descriptor of, cudnnBackendAttributeName_t name,
                      cudnnBackendAttributeType_t type, const Values& values) {
    require(cudnnBackendSetAttribute(of, name, type, values.size(), values.data()));
  }

  template <typename Value>
  static void set(Descriptor of, cudnnBackendAttributeName_t name, cudnnBackendAttributeType_t type,
                  Value value) {
    set_all(of, name, type, std::array{value});
  }

  static void link(Descriptor of, cudnnBackendAttributeName_t name, Descriptor other) {
    set(of, name, CUDNN_TYPE_BACKEND_DESCRIPTOR, other);
  }

  static Descriptor finish(Descriptor descriptor) {
    require(cudnnBackendFinalize(descriptor));
    return descriptor;
  }

  static Extents dense_strides(Extents extents) {
    return {extents[1] * extents[2] * extents[3], extents[2] * extents[3], extents[3], 1};
  }

  Descriptor create(cudnnBackendDescriptorType_t type) {
    require(cudnnBackendCreateDescriptor(type, &owned_.emplace_back()));
    return owned_.back();
  }

  Descriptor tensor(cudnnDataType_t type, Extents extents, Extents strides) {
    const Descriptor made = create(CUDNN_BACKEND_TENSOR_DESCRIPTOR);
    set(made, CUDNN_ATTR_TENSOR_UNIQUE_ID, CUDNN_TYPE_INT64, ++last_id_);
    set(made, CUDNN_ATTR_TENSOR_DATA_TYPE, CUDNN_TYPE_DATA_TYPE, type);
    set(made, CUDNN_ATTR_TENSOR_BYTE_ALIGNMENT, CUDNN_TYPE_INT64, int64_t{16});
    set_all(made, CUDNN_ATTR_TENSOR_DIMENSIONS, CUDNN_TYPE_INT64, extents);
    set_all(made, CUDNN_ATTR_TENSOR_STRIDES, CUDNN_TYPE_INT64, strides);
    return made;
  }

  Descriptor bind(Descriptor newest_tensor, const void* data) {
    bound_ids_.push_back(last_id_);
    bound_data_.push_back(data);
    return newest_tensor;
  }

  Descriptor append(Descriptor operation, cudnnBackendAttributeName_t name, Descriptor result) {
    link(operation, name, result);
    operations_.push_back(finish(operation));
    return result;
  }

  std::vector<Descriptor> engines() {
    const Descriptor whole = create(CUDNN_BACKEND_OPERATIONGRAPH_DESCRIPTOR);
    set(whole, CUDNN_ATTR_OPERATIONGRAPH_HANDLE, CUDNN_TYPE_HANDLE, dnn);
    set_all(whole, CUDNN_ATTR_OPERATIONGRAPH_OPS, CUDNN_TYPE_BACKEND_DESCRIPTOR, operations_);
    const Descriptor heuristic = create(CUDNN_BACKEND_ENGINEHEUR_DESCRIPTOR);
    link(heuristic, CUDNN_ATTR_ENGINEHEUR_OPERATION_GRAPH, finish(whole));
    set(heuristic, CUDNN_ATTR_ENGINEHEUR_MODE, CUDNN_TYPE_HEUR_MODE, CUDNN_HEUR_MODE_A);
    std::vector<Descriptor> offers(16);
    for (Descriptor& offer : offers) offer = create(CUDNN_BACKEND_ENGINECFG_DESCRIPTOR);
    int64_t count = 0;
    require(cudnnBackendGetAttribute(finish(heuristic), CUDNN_ATTR_ENGINEHEUR_RESULTS,
                                     CUDNN_TYPE_BACKEND_DESCRIPTOR, offers.size(), &count,
                                     offers.data()));
    if (count < std::ssize(offers)) offers.resize(count);
    return offers;
  }

  std::vector<Descriptor> owned_;
  std::vector<Descriptor> operations_;
  std::vector<int64_t> bound_ids_;
  std::vector<const void*> bound_data_;
  int64_t last_id_ = 0;
  Descriptor plan_ = nullptr;
  Descriptor binding_ = nullptr;
};
