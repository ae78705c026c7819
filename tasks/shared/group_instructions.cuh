// Hopper's instructions for group_product.cuh: tensor copies, and wgmma on 16-bit operands.
#pragma once

#include <cuda.h>
#include <cuda_fp16.h>

#include <type_traits>

#include "../science/matmul/hopper.cuh"

namespace group_product {

// A box is some rows of 128 bytes. In shared memory, each eight of them are swizzled together.
constexpr int kBoxRowBytes = 128;
constexpr int kSwizzleBytes = 8 * kBoxRowBytes;

// For a row-major matrix whose rows lie on 16 bytes. Beyond its edges, copies read zeros and write
// nothing.
template <typename T>
CUtensorMap map_boxes(const T* matrix, int rows, int columns, int box_rows) {
  const cuuint64_t sizes[] = {cuuint64_t(columns), cuuint64_t(rows)};
  const cuuint64_t pitch = columns * sizeof(T);
  const cuuint32_t box[] = {kBoxRowBytes / sizeof(T), cuuint32_t(box_rows)};
  const cuuint32_t steps[] = {1, 1};
  const auto type =
      sizeof(T) == 4 ? CU_TENSOR_MAP_DATA_TYPE_UINT32 : CU_TENSOR_MAP_DATA_TYPE_UINT16;
  CUtensorMap map = {};
  cuTensorMapEncodeTiled(&map, type, 2, const_cast<T*>(matrix), sizes, &pitch, box, steps,
                         CU_TENSOR_MAP_INTERLEAVE_NONE, CU_TENSOR_MAP_SWIZZLE_128B,
                         CU_TENSOR_MAP_L2_PROMOTION_L2_256B, CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE);
  return map;
}

__device__ __forceinline__ void prefetch_map(const CUtensorMap& map) {
  asm volatile("prefetch.tensormap [%0];" ::"l"(&map) : "memory");
}

__device__ __forceinline__ void load_box(uint32_t to, const CUtensorMap& map, int row, int column,
                                         uint32_t barrier) {
  asm volatile(
      "cp.async.bulk.tensor.2d.shared::cluster.global.mbarrier::complete_tx::bytes"
      " [%0], [%1, {%2, %3}], [%4];" ::"r"(to),
      "l"(&map), "r"(column), "r"(row), "r"(barrier)
      : "memory");
}

// Into both blocks of a cluster of two.
__device__ __forceinline__ void load_box_to_pair(uint32_t to, const CUtensorMap& map, int row,
                                                 int column, uint32_t barrier) {
  asm volatile(
      "cp.async.bulk.tensor.2d.shared::cluster.global.mbarrier::complete_tx::bytes"
      ".multicast::cluster [%0], [%1, {%2, %3}], [%4], %5;" ::"r"(to),
      "l"(&map), "r"(column), "r"(row), "r"(barrier), "h"(uint16_t{0b11})
      : "memory");
}

__device__ __forceinline__ void store_box(const CUtensorMap& map, int row, int column,
                                          uint32_t from) {
  asm volatile(
      "cp.async.bulk.tensor.2d.global.shared::cta.bulk_group [%0, {%1, %2}], [%3];\n"
      "cp.async.bulk.commit_group;" ::"l"(&map),
      "r"(column), "r"(row), "r"(from)
      : "memory");
}

// Until all but this thread's last kPending stores have read their shared memory.
template <int kPending>
__device__ __forceinline__ void wait_for_stores() {
  asm volatile("cp.async.bulk.wait_group.read %0;" ::"n"(kPending) : "memory");
}

// Boxes as wgmma takes them. Where a box's rows are terms, the next 64 lines lie `box_bytes` on.
__device__ __forceinline__ uint64_t describe_boxes(uint32_t address, int box_bytes = 16) {
  constexpr uint64_t kSwizzled = uint64_t{1} << 62 | uint64_t{kSwizzleBytes / 16} << 32;
  return kSwizzled | uint32_t(box_bytes / 16 << 16 | (address & 0x3ffff) / 16);
}

// Keeps the compiler from moving work on these registers past this point.
template <int kCount>
__device__ __forceinline__ void hold(float (&sums)[kCount]) {
#pragma unroll
  for (float& sum : sums) asm volatile("" : "+f"(sum)::"memory");
}

#define FIRST_32                                                 \
  "%0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11"             \
  ", %12, %13, %14, %15, %16, %17, %18, %19, %20, %21, %22, %23" \
  ", %24, %25, %26, %27, %28, %29, %30, %31"
#define SECOND_32                                                \
  ", %32, %33, %34, %35, %36, %37, %38, %39, %40, %41, %42, %43" \
  ", %44, %45, %46, %47, %48, %49, %50, %51, %52, %53, %54, %55" \
  ", %56, %57, %58, %59, %60, %61, %62, %63"
#define LAST_64                                                              \
  ", %64, %65, %66, %67, %68, %69, %70, %71, %72, %73, %74, %75"             \
  ", %76, %77, %78, %79, %80, %81, %82, %83, %84, %85, %86, %87"             \
  ", %88, %89, %90, %91, %92, %93, %94, %95, %96, %97, %98, %99"             \
  ", %100, %101, %102, %103, %104, %105, %106, %107, %108, %109, %110, %111" \
  ", %112, %113, %114, %115, %116, %117, %118, %119, %120, %121, %122, %123" \
  ", %124, %125, %126, %127"
#define SUMS_4(i) "+f"(sums[i]), "+f"(sums[i + 1]), "+f"(sums[i + 2]), "+f"(sums[i + 3])
#define SUMS_16(i) SUMS_4(i), SUMS_4(i + 4), SUMS_4(i + 8), SUMS_4(i + 12)
#define SUMS_32(i) SUMS_16(i), SUMS_16(i + 16)
#define WGMMA_OF(type, shape, places, a_and_b, adds, by_term, ...)                     \
  asm volatile("{ .reg .pred p; setp.ne.b32 p, " adds                                  \
               ", 0;\n"                                                                \
               "wgmma.mma_async.sync.aligned." shape ".f32." type "." type " {" places \
               "}, " a_and_b ", p, 1, 1, 0, " by_term "; }"                            \
               : __VA_ARGS__                                                           \
               : "l"(a), "l"(b), "r"(int{add}), "n"(int{kByTerm})                      \
               : "memory")
#define WGMMA(...)                           \
  if constexpr (std::is_same_v<T, __half>) { \
    WGMMA_OF("f16", __VA_ARGS__);            \
  } else {                                   \
    WGMMA_OF("bf16", __VA_ARGS__);           \
  }

// Starts on 16 terms of 64 rows by 2 kCount columns, which are added to `sums` or replace them. Of
// each eight columns a thread has two neighbours, in one row and then in the row eight below.
template <typename T, bool kByTerm, int kCount>
__device__ __forceinline__ void start_product(float (&sums)[kCount], uint64_t a, uint64_t b,
                                              bool add) {
  if constexpr (kCount == 32) {
    WGMMA("m64n64k16", FIRST_32, "%32, %33", "%34", "%35", SUMS_32(0))
  } else if constexpr (kCount == 64) {
    WGMMA("m64n128k16", FIRST_32 SECOND_32, "%64, %65", "%66", "%67", SUMS_32(0), SUMS_32(32))
  } else {
    WGMMA("m64n256k16", FIRST_32 SECOND_32 LAST_64, "%128, %129", "%130", "%131", SUMS_32(0),
          SUMS_32(32), SUMS_32(64), SUMS_32(96))
  }
}

#undef WGMMA
#undef WGMMA_OF
#undef SUMS_32
#undef SUMS_16
#undef SUMS_4
#undef LAST_64
#undef SECOND_32
#undef FIRST_32

template <int kPending>
__device__ __forceinline__ void wait_for_products() {
  asm volatile("wgmma.wait_group.sync.aligned %0;" ::"n"(kPending) : "memory");
}

}  // namespace group_product
