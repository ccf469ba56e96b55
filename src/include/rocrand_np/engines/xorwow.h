// XORWOW: Marsaglia, "Xorshift RNGs" (2003). A 160-bit xorshift plus a Weyl sequence.
#pragma once

#include "../math/gf2.h"
#include "engine.h"

namespace rocrand_np {

struct XORWOW : Engine {
  static constexpr const char* name = "XORWOW";
  // Subsequences end with the xorshift's period. Later ones differ only in the Weyl term.
  static constexpr int spacing_bits = 67, subsequence_bits = 93, run_bits = 10;
  static constexpr uint32_t weyl_step = 362437;

  struct Xorshift {
    static constexpr int words = 5;
    template <class U>
    static RR_INLINE void step(U* x) {
      const U t = x[0] ^ x[0] >> 2;
      const U v = (t ^ t << 1) ^ x[4] ^ x[4] << 4;
      x[0] = x[1], x[1] = x[2], x[2] = x[3], x[3] = x[4], x[4] = v;
    }
  };

  using State = Array<uint32_t, 6>;
  static constexpr Field fields[] = {{"x", 5}, {"d", 1}};

  template <class L = Scalar, class U = typename L::U32>
  static RR_INLINE U next(Array<U, 6>& s) {
    Xorshift::step(s.at);
    s[5] += weyl_step;
    return s[4] + s[5];
  }

  static constexpr int seed_words = 6;
  static RR_INLINE State seed(const uint32_t* words) {
    State s{};
    for (int i = 0; i < 6; ++i) s[i] = words[i];
    return fault(s) ? seed_rocrand(s[5]) : s;
  }

  static RR_INLINE State seed_rocrand(uint64_t seed) {
    const uint32_t p = 1228688033u * (static_cast<uint32_t>(seed) ^ 0x2C7F967Fu);
    const uint32_t q = 2073658381u * (static_cast<uint32_t>(seed >> 32) ^ 0xA03697CBu);
    return {
        {123456789 + p, 362436069 ^ p, 521288629 + q, 88675123 ^ q, 5783321 + p, 6615241 + p + q}};
  }

  static RR_INLINE const char* fault(const State& s) {
    return s[0] | s[1] | s[2] | s[3] | s[4] ? nullptr : "x is zero and would stay so";
  }

  using Jump = Array<uint32_t, 6>;  // the polynomial, then what the Weyl term gains
  static RR_INLINE Jump no_jump() { return {{1}}; }
  static RR_INLINE Jump one_step() { return {{2, 0, 0, 0, 0, weyl_step}}; }
#if RR_HAS_HOST
  static Jump compose(const Jump& p, const Jump& q) {
    Jump product;
    Gf2Jumps<Xorshift>::compose(p.at, q.at, product.at);
    product[5] = p[5] + q[5];
    return product;
  }
#endif

  template <class L = Scalar, class U = typename L::U32>
  static RR_INLINE Array<U, 6> jump(const State& s, const Array<U, 6>& by) {
    Array<U, 6> to;
    Gf2Jumps<Xorshift>::jump<L>(s.at, by.at, to.at);
    to[5] = by[5] + s[5];
    return to;
  }
};

}  // namespace rocrand_np
