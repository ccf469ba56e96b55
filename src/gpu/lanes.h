// Lanes for our kernels. They give Scalar's values, sooner.
#pragma once

#include <rocrand_np/distributions.h>

#include <type_traits>

#include "platform.h"

namespace rocrand_np::gpu {

// NVIDIA has one pipe for integer sums, shifts and logic, and another for products. A cipher that
// only adds, rotates and xors leaves the second idle, so its sums become products with a
// 1 that the compiler cannot see.
struct CipherLanes : Scalar {
  uint32_t one = 1;

#if defined(__CUDA_ARCH__)
  using Scalar::add;
  __device__ uint32_t add(uint32_t a, uint32_t b) const { return a * one + b; }

  template <class Word>
  static __device__ Word rotate_left(Word x, int by) {
    if constexpr (sizeof x == 4) {
      return __funnelshift_l(x, x, by);
    } else {  // nvcc would use four shifts
      const uint32_t high = x >> (by < 32 ? 32 : 0), low = x >> (by < 32 ? 0 : 32);
      return uint64_t{__funnelshift_l(low, high, by)} << 32 | __funnelshift_l(high, low, by);
    }
  }
#endif
};

// Reads the float32 normal table from a copy in shared memory. Coefficients are stored in pairs,
// so that two rows share a bank only when one is 256 times rarer than the other.
class SharedTableLanes : public Scalar {
  struct alignas(8) Pair {
    float at[2];
  };
  static constexpr int kRows = tables::normal_pieces_rows;
  const Pair* pairs_;

 public:
  // Every thread of the block must construct one.
  __device__ explicit SharedTableLanes(const Array<float, 2>&) {
    __shared__ Pair pairs[3 * kRows];
    for (unsigned i = threadIdx.x; i < 3 * kRows; i += blockDim.x) {
      const float* source = tables::normal_pieces()[i % kRows].at + i / kRows * 2;
      pairs[i] = {{source[0], source[1]}};
    }
    __syncthreads();
    pairs_ = pairs;
  }

#if defined(__CUDA_ARCH__)
  // A conversion would queue in the integer pipe. This is (~bits & mask) | the bits of 2^23.
  static __device__ float clear_bits_to_real(uint32_t bits, uint32_t mask) {
    uint32_t sum;
    asm("lop3.b32 %0, %1, %2, 0x4B000000, 0xAE;" : "=r"(sum) : "r"(bits), "r"(mask));
    return bit_cast<float>(sum) - 0x1p23f;
  }
#endif

  __device__ Array<float, 6> look_up(const Row<float, 8>*, uint32_t index) const {
    const Pair p = pairs_[index], q = pairs_[kRows + index], r = pairs_[2 * kRows + index];
    return {{p.at[0], p.at[1], q.at[0], q.at[1], r.at[0], r.at[1]}};
  }
};

// The same for an alias table.
class SharedAliasLanes : public Scalar {
  const uint64_t* entries_;

 public:
  __device__ explicit SharedAliasLanes(const DiscreteTable& table) {
    __shared__ uint64_t entries[1 << Alias::fast_bits];
    for (unsigned i = threadIdx.x; i < 1u << table.bits; i += blockDim.x)
      entries[i] = table.entries[i];
    __syncthreads();
    entries_ = entries;
  }

  __device__ uint64_t gather(const uint64_t*, uint32_t index) const { return entries_[index]; }
};

struct PlainLanes : Scalar {
  template <class P>
  __device__ explicit PlainLanes(const P&) {}
};

template <class D>
using LanesFor =
    std::conditional_t<D::uses_normal_quantile && D::words == 1, SharedTableLanes,
                       std::conditional_t<std::is_same_v<D, Alias>, SharedAliasLanes, PlainLanes>>;

}  // namespace rocrand_np::gpu
