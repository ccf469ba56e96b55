// MRG31k3p: L'Ecuyer and Touzin, "Fast combined multiple recursive generators with multipliers of
// the form a = +-2^q +- 2^r" (2000).
#pragma once

#include "../math/modular.h"
#include "engine.h"

namespace rocrand_np {

struct MRG31k3p : Engine {
  static constexpr const char* name = "MRG31k3p";
  static constexpr int spacing_bits = 72, subsequence_bits = 112;
  static constexpr uint32_t m1 = 2147483647, m2 = 2147462579;
  using A = ModularRecurrence<m1, 0, 1 << 22, 129>;
  using B = ModularRecurrence<m2, 1 << 15, 0, 32769>;

  using State = Array<uint32_t, 6>;  // each component oldest first
  static constexpr Field fields[] = {{"a", 3}, {"b", 3}};

  // Both components subtract an estimate of the quotient times the modulus. What is left is below
  // twice the modulus, so arithmetic that wraps at 32 bits is exact.
  template <class L = Scalar, class U = typename L::U32>
  static RR_INLINE U next(Array<U, 6>& s) {
    const U quotient = (s[1] + (s[0] >> 15) + (s[0] >> 22)) >> 9;
    const U a = reduce_once<m1>((s[1] << 22) + s[0] * 129u - quotient * m1);
    const U sum = s[5] + s[3];
    const U b = reduce_once<m2>(reduce_once<m2>((sum << 15) - (sum >> 16) * m2) + s[3]);
    s = {{s[1], s[2], a, s[4], s[5], b}};

    // The native output less 1 takes 2^31 - 1 values. Leaving the gap in the middle keeps both
    // ends of the range, and b supplies an unbiased 32nd bit.
    const U difference = a - b - 1u;
    const U z = smaller<U>(difference, difference + m1);
    return (z + (z >> 30)) << 1 | (b * 0x9E3779B9u) >> 31;
  }

  static RR_INLINE uint64_t native(uint32_t word) { return (word >> 1) + 1 - (word >> 31); }

  static constexpr int seed_words = 6;
  static RR_INLINE State seed(const uint32_t* words) {
    State s{};
    for (int i = 0; i < 6; ++i) s[i] = 1 + words[i] % ((i < 3 ? m1 : m2) - 1);
    return s;
  }

  static RR_INLINE State seed_rocrand(uint64_t seed) {
    if (seed == 0) seed = 12345;
    const uint64_t x = (static_cast<uint32_t>(seed) ^ 0x55555555u) * seed;
    const uint64_t y = (static_cast<uint32_t>(seed >> 32) ^ 0xAAAAAAAAu) * seed;
    const uint32_t ax = x % m1, ay = y % m1, bx = x % m2, by = y % m2;
    return {{ax, ay, ax, by, bx, by}};
  }

  static RR_INLINE const char* fault(const State& s) {
    for (int i = 0; i < 6; ++i) {
      if (s[i] >= (i < 3 ? m1 : m2)) return "a word is not below its modulus";
    }
    const bool alive = (s[0] | s[1] | s[2]) && (s[3] | s[4] | s[5]);
    return alive ? nullptr : "a component is zero and would stay so";
  }

  static constexpr int run_bits = 7;
  using Jump = Array<uint32_t, 6>;
  static RR_INLINE Jump no_jump() { return {{A::one, 0, 0, B::one, 0, 0}}; }
  static RR_INLINE Jump one_step() { return {{0, A::one, 0, 0, B::one, 0}}; }
  static RR_INLINE Jump compose(const Jump& p, const Jump& q) {
    Jump product;
    A::compose(p.at, q.at, product.at);
    B::compose(p.at + 3, q.at + 3, product.at + 3);
    return product;
  }

  template <class L = Scalar, class U = typename L::U32>
  static RR_INLINE Array<U, 6> jump(State s, const Array<U, 6>& by) {
    Array<U, 6> to;
    RR_UNROLL
    for (int k = 0; k < 3; ++k) {
      to[k] = A::combine<L>(by.at, s.at);
      to[k + 3] = B::combine<L>(by.at + 3, s.at + 3);
      next(s);
    }
    return to;
  }
};

}  // namespace rocrand_np
