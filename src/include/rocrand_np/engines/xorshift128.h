// xorshift128: Marsaglia, "Xorshift RNGs" (2003).
#pragma once

#include "../math/gf2.h"
#include "engine.h"

namespace rocrand_np {

struct Xorshift128 : Engine {
  static constexpr const char* name = "Xorshift128";
  static constexpr int spacing_bits = 72, subsequence_bits = 56, run_bits = 10;

  static constexpr int words = 4;
  using State = Array<uint32_t, 4>;  // Marsaglia's x, y, z and w
  static constexpr Field fields[] = {{"x", 4}};

  template <class U>
  static RR_INLINE void step(U* x) {
    const U t = x[0] ^ x[0] << 11;
    const U v = (t ^ t >> 8) ^ x[3] ^ x[3] >> 19;
    x[0] = x[1], x[1] = x[2], x[2] = x[3], x[3] = v;
  }

  template <class L = Scalar, class U = typename L::U32>
  static RR_INLINE U next(Array<U, 4>& s) {
    step(s.at);
    return s[3];
  }

  static constexpr int seed_words = 4;
  static RR_INLINE State seed(const uint32_t* words) {
    const State s{{words[0], words[1], words[2], words[3]}};
    return fault(s) ? State{{123456789, 362436069, 521288629, 88675123}} : s;
  }

  static RR_INLINE const char* fault(const State& s) {
    return s[0] | s[1] | s[2] | s[3] ? nullptr : "x is zero and would stay so";
  }

  using Jump = Array<uint32_t, 4>;
  static RR_INLINE Jump no_jump() { return {{1}}; }
  static RR_INLINE Jump one_step() { return {{2}}; }
#if RR_HAS_HOST
  static Jump compose(const Jump& p, const Jump& q) {
    Jump product;
    Gf2Jumps<Xorshift128>::compose(p.at, q.at, product.at);
    return product;
  }
#endif

  template <class L = Scalar, class U = typename L::U32>
  static RR_INLINE Array<U, 4> jump(const State& s, const Array<U, 4>& by) {
    Array<U, 4> to;
    Gf2Jumps<Xorshift128>::jump<L>(s.at, by.at, to.at);
    return to;
  }
};

}  // namespace rocrand_np
