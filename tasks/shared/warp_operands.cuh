// The operands of warp_product.cuh, and their way through shared memory into registers. A line is a
// row of a or a column of b, and a slice is 128 bytes of terms from each of a tile's lines. Lines
// beyond the edge give results that are dropped, and terms beyond it are zeros.
#pragma once

#include <cuda_runtime.h>

#include "packs.cuh"

namespace warp_product {

constexpr int kSliceBytes = 128;

template <typename T>
constexpr int kTermsOfSlice = kSliceBytes / sizeof(T);

// A row-major matrix [lines][terms]. Other layouts may stand in for it, with the same members.
template <typename T>
struct ByLine {
  using Value = T;

  const T* values;
  int terms;
  int64_t batch_stride = 0;

  // Whether every pack of terms is contiguous, and lies on 16 bytes.
  bool is_aligned() const { return terms % Pack<T>::kCount == 0; }
  __device__ int line_offset(int line) const { return line * terms; }
  __device__ int term_offset(int term) const { return term; }
};

// A row-major matrix [terms][lines].
template <typename T>
struct ByTerm {
  using Value = T;

  const T* values;
  int lines;
  int64_t batch_stride = 0;

  bool is_aligned() const { return lines % Pack<T>::kCount == 0; }
};

// Where a block's tile lies in an operand.
struct Extent {
  int matrix, first_line, lines, terms;
};

// Hides how a pointer came about, which the compiler would otherwise repeat at each use.
template <typename T>
__device__ __forceinline__ const T* settled(const T* pointer) {
  asm("" : "+l"(pointer));
  return pointer;
}

__device__ __forceinline__ void copy_or_clear(void* to, const void* from, bool copy) {
  const uint32_t address = __cvta_generic_to_shared(to);
  asm volatile("cp.async.cg.shared.global [%0], [%1], 16, %2;" ::"r"(address), "l"(from),
               "r"(copy ? 16 : 0)
               : "memory");
}

// Four matrices of 8 rows of 16 bytes. Each lane names a row, and gets four bytes of each matrix.
template <bool kTransposed>
__device__ __forceinline__ void load_matrices(uint32_t (&to)[4], const void* row) {
  const uint32_t address = __cvta_generic_to_shared(row);
  if constexpr (kTransposed) {
    asm volatile("ldmatrix.sync.aligned.m8n8.x4.trans.shared.b16 {%0, %1, %2, %3}, [%4];"
                 : "=r"(to[0]), "=r"(to[1]), "=r"(to[2]), "=r"(to[3])
                 : "r"(address)
                 : "memory");
  } else {
    asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
                 : "=r"(to[0]), "=r"(to[1]), "=r"(to[2]), "=r"(to[3])
                 : "r"(address)
                 : "memory");
  }
}

// One thread's view of the slices of kLines lines. A step is the 32 bytes of terms that one mma
// takes, and a half is two steps.
template <typename Layout, int kLines, int kThreads, bool kAligned>
class Slices {
  using T = typename Layout::Value;
  static constexpr int kLinesAtOnce = kThreads / 8;
  static constexpr int kRounds = kLines / kLinesAtOnce;

 public:
  static constexpr int kBytes = kLines * kSliceBytes;

  __device__ Slices(const Layout& layout, const Extent& extent)
      : layout_(layout),
        matrix_(settled(layout.values + extent.matrix * layout.batch_stride)),
        terms_(extent.terms) {
#pragma unroll
    for (int i = 0; i < kRounds; ++i) {
      const int line = extent.first_line + threadIdx.x / 8 + i * kLinesAtOnce;
      offsets_[i] = layout.line_offset(min(line, extent.lines - 1));
    }
  }

  __device__ void fetch(char* slice, int first_term) const {
    const int term = first_term + threadIdx.x % 8 * Pack<T>::kCount;
    const unsigned along = layout_.term_offset(term < terms_ ? term : 0);
#pragma unroll
    for (int i = 0; i < kRounds; ++i) {
      char* to = slice + i * kLinesAtOnce * kSliceBytes + place(threadIdx.x / 8, threadIdx.x % 8);
      if constexpr (kAligned) {
        copy_or_clear(to, matrix_ + (offsets_[i] + along), term < terms_);
      } else {
        Pack<T> pack;
#pragma unroll
        for (int j = 0; j < Pack<T>::kCount; ++j) {
          pack[j] =
              term + j < terms_ ? matrix_[offsets_[i] + layout_.term_offset(term + j)] : T(0.0f);
        }
        store_pack(reinterpret_cast<T*>(to), pack);
      }
    }
  }

  // A step of 16 rows of a.
  __device__ static void read_rows(uint32_t (&to)[4], const char* slice, int first, int step) {
    const int lane = threadIdx.x % 32;
    load_matrices<false>(to, slice + first * kSliceBytes + place(lane % 16, 2 * step + lane / 16));
  }

  // A half of 8 columns of b.
  __device__ static void read_columns(uint32_t (&to)[4], const char* slice, int first, int half) {
    const int lane = threadIdx.x % 32;
    load_matrices<false>(to, slice + first * kSliceBytes + place(lane % 8, 4 * half + lane / 8));
  }

 private:
  // Swizzled against bank conflicts.
  __device__ static unsigned place(unsigned line, unsigned pack) {
    return line * kSliceBytes + (pack ^ line % 8) * 16;
  }

  Layout layout_;
  const T* matrix_;
  int terms_;
  unsigned offsets_[kRounds];
};

template <typename T, int kLines, int kThreads, bool kAligned>
class Slices<ByTerm<T>, kLines, kThreads, kAligned> {
  static constexpr int kPitch = kLines + 8;  // against bank conflicts
  static constexpr int kPacksAcross = kLines / Pack<T>::kCount;
  static constexpr int kTermsAtOnce = kThreads / kPacksAcross;

 public:
  static constexpr int kBytes = kPitch * kSliceBytes;

  __device__ Slices(const ByTerm<T>& layout, const Extent& extent)
      : lines_(extent.lines), terms_(extent.terms) {
    const int line = min(extent.first_line + own_line(), lines_ - (kAligned ? Pack<T>::kCount : 1));
    first_ = settled(layout.values + extent.matrix * layout.batch_stride + line);
    lines_left_ = lines_ - line;
  }

  __device__ void fetch(char* slice, int first_term) const {
#pragma unroll
    for (int i = 0; i < kTermsOfSlice<T>; i += kTermsAtOnce) {
      const int own_term = i + threadIdx.x / kPacksAcross;
      const bool inside = first_term + own_term < terms_;
      const T* from = first_ + unsigned(inside ? first_term + own_term : 0) * lines_;
      T* to = reinterpret_cast<T*>(slice) + own_term * kPitch + own_line();
      if constexpr (kAligned) {
        copy_or_clear(to, from, inside);
      } else {
        Pack<T> pack;
#pragma unroll
        for (int j = 0; j < Pack<T>::kCount; ++j)
          pack[j] = inside && j < lines_left_ ? from[j] : T(0.0f);
        store_pack(to, pack);
      }
    }
  }

  __device__ static void read_columns(uint32_t (&to)[4], const char* slice, int first, int half) {
    const int lane = threadIdx.x % 32;
    const T* corner =
        reinterpret_cast<const T*>(slice) + half * (kTermsOfSlice<T> / 2) * kPitch + first;
    if constexpr (sizeof(T) == 2) {
      load_matrices<true>(to, corner + lane * kPitch);
    } else {
#pragma unroll
      for (int i = 0; i < 4; ++i)
        to[i] = __float_as_uint(corner[(4 * i + lane % 4) * kPitch + lane / 4]);
    }
  }

 private:
  __device__ static int own_line() { return threadIdx.x % kPacksAcross * Pack<T>::kCount; }

  const T* first_;
  int lines_, terms_, lines_left_;
};

}  // namespace warp_product
