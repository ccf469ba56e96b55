// Jump polynomials for a recurrence that is linear over GF(2).
//
// If x^n = p(x) modulo the characteristic polynomial, the state n steps on is the xor of the
// states i steps on, over the terms x^i of p. Bit i of a polynomial is its term x^i.
#pragma once

#include <bitset>

#include "../lanes.h"

namespace rocrand_np {

// Recurrence has `words` state words, a primitive characteristic polynomial of degree 32 * words,
// and step(U* state).
template <class Recurrence>
class Gf2Jumps {
  static constexpr int words = Recurrence::words, degree = 32 * words;
  using Polynomial = std::bitset<degree + 1>;

  // Berlekamp and Massey's algorithm, on one bit of the state.
  static Polynomial find_characteristic() {
    uint32_t state[words] = {1};
    Polynomial history, taps = 1, older_taps = 1;
    int length = 0;
    for (int n = 0; n < 2 * degree; ++n) {
      Recurrence::step(state);
      (history <<= 1)[0] = state[words - 1] & 1;
      older_taps <<= 1;
      if ((history & taps).count() % 2 == 0) continue;
      const Polynomial before = taps;
      taps ^= older_taps;
      if (2 * length <= n) {
        length = n + 1 - length;
        older_taps = before;
      }
    }
    Polynomial reversed;
    for (int i = 0; i <= length; ++i) reversed[length - i] = taps[i];
    return reversed;
  }

 public:
  static void compose(const uint32_t* p, const uint32_t* q, uint32_t* product) {
    static const Polynomial characteristic = find_characteristic();
    Polynomial factor, sum;
    for (int i = words - 1; i >= 0; --i) factor = factor << 32 | Polynomial(q[i]);
    const Polynomial addend[] = {{}, factor, characteristic, factor ^ characteristic};
    for (int i = degree - 1; i >= 0; --i) {
      sum = sum << 1 ^ addend[2 * sum[degree - 1] + (p[i / 32] >> i % 32 & 1)];
    }
    for (int i = 0; i < words; ++i, sum >>= 32) {
      product[i] = (sum & Polynomial(0xffffffff)).to_ulong();
    }
  }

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
