// Jumps for a recurrence that is linear over GF(2), with a state that fits in registers.
#pragma once

#include "../lanes.h"
#if RR_HAS_HOST
#include "gf2_ring.h"
#endif

namespace rocrand_np {

// Recurrence has `words` state words, an irreducible characteristic polynomial, and step(U* state).
template <class Recurrence>
class Gf2Jumps {
  static constexpr int words = Recurrence::words;

 public:
#if RR_HAS_HOST
  static void compose(const uint32_t* p, const uint32_t* q, uint32_t* product) {
    uint32_t state[words] = {1u << 31};
    static const Gf2Ring ring(gf2_modulus(words, [&] {
      Recurrence::step(state);
      return state[words - 1] >> 31;
    }));
    ring.multiply(p, q, product);
  }
#endif

  template <class L, class U = typename L::U32>
  static RR_INLINE void jump(const uint32_t* from, const U* by, U* to) {
    uint32_t state[words];
    U terms[words + 1] = {};
    RR_UNROLL
    for (int k = 0; k < words; ++k) state[k] = from[k], terms[k] = by[k], to[k] = U{};
    RR_NO_UNROLL
    for (int word = 0; word < words; ++word) {
      RR_UNROLL
      for (int bit = 0; bit < 32; ++bit) {
        const U present = bit_cast<U>(bit_cast<typename L::I32>(terms[0] << (31 - bit)) >> 31);
        RR_UNROLL
        for (int k = 0; k < words; ++k) to[k] ^= present & state[k];
        Recurrence::step(state);
      }
      // Indexing by `word` would move a GPU thread's terms from registers to memory.
      RR_UNROLL
      for (int k = 0; k < words; ++k) terms[k] = terms[k + 1];
    }
  }
};

}  // namespace rocrand_np
