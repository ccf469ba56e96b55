// Storing groups of values, at any alignment.
#pragma once

#include "../../common/rocrand/orders.h"
#include "../platform.h"

namespace rocrand_np::gpu {

// Whether the call's groups of N words suit store_words.
template <int N>
__device__ bool is_aligned(const roc::Call& call) {
  return reinterpret_cast<uintptr_t>(call.out) % (N < 4 ? 4 * N : 16) == 0;
}

template <int N>
__device__ void store_words(char* to, const Array<uint32_t, N>& words) {
  if constexpr (N == 1) {
    *reinterpret_cast<uint32_t*>(to) = words[0];
  } else if constexpr (N == 2) {
    store_values(to, words);
  } else {
    RR_UNROLL
    for (int i = 0; i < N / 4; ++i)
      store_values(to + 16 * i, bit_cast<Array<Quad, N / 4>>(words)[i]);
  }
}

// From byte `at`, as much as the call wants.
template <class Values, int N = sizeof(Values) / 4>
__device__ void put_words(const roc::Call& call, uint64_t at, const Values& values) {
  const auto words = bit_cast<Array<uint32_t, N>>(values);
  if (at + 4 * N <= call.bytes && is_aligned<N>(call)) return store_words(call.out + at, words);
  RR_UNROLL
  for (int i = 0; i < N; ++i, at += 4) {
    if (at + 4 <= call.bytes && is_aligned<1>(call)) {
      *reinterpret_cast<uint32_t*>(call.out + at) = words[i];
    } else {
      roc::put_bytes<1>(call, at, {{words[i]}});
    }
  }
}

}  // namespace rocrand_np::gpu
