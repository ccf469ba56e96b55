// float16, held in the low half of a word.
#pragma once

#include "arithmetic.h"

namespace rocrand_np {

// Rounds to nearest, ties to even.
template <class V, class U = BitsOf<V>>
RR_INLINE U to_half(V x) {
#if defined(__CUDA_ARCH__)
  uint32_t half;
  asm("{ .reg .f16 h, zero; cvt.rn.f16.f32 h, %1; mov.b16 zero, 0; mov.b32 %0, {h, zero}; }"
      : "=r"(half)
      : "f"(x));
  return half;
#else
  const U size = bit_cast<U>(magnitude(x));
  const U normal = (size - (112u << 23) + 0xfffu + (size >> 13 & 1u)) >> 13;
  const U subnormal = bit_cast<U>(magnitude(x) + 0.5f) - bit_cast<uint32_t>(0.5f);
  const U largest = size > 0x7f800000u ? splat<U>(0x7e00u) : splat<U>(0x7c00u);
  return (size < 113u << 23 ? subnormal : smaller<U>(normal, largest)) |
         (bit_cast<U>(x) >> 16 & 0x8000u);
#endif
}

template <class V, class U>
RR_INLINE V from_half(U half) {
  const U size = (half & 0x7fffu) << 13;
  const U finite = bit_cast<U>(bit_cast<V>(size) * 0x1p112f);
  return bit_cast<V>((size < 0x0f800000u ? finite : size | 0x7f800000u) | (half & 0x8000u) << 16);
}

}  // namespace rocrand_np
