// What L'Ecuyer's combined multiple recursive generators share.
#pragma once

#include "../math/modular.h"
#include "engine.h"

namespace rocrand_np {

// A and B are the two ModularRecurrences, and Self::step steps them.
template <class Self, class A, class B>
struct CombinedMrg : Engine {
  static constexpr uint32_t m1 = A::modulus, m2 = B::modulus;

  using State = Array<uint32_t, 6>;  // each component oldest first
  static constexpr Field fields[] = {{"a", 3}, {"b", 3}};

  static constexpr int seed_words = 6;
  static RR_INLINE State seed(const uint32_t* words) {
    State s{};
    for (int i = 0; i < 6; ++i) s[i] = 1 + words[i] % ((i < 3 ? m1 : m2) - 1);
    return s;
  }

  static RR_INLINE const char* fault(const State& s) {
    for (int i = 0; i < 6; ++i) {
      if (s[i] >= (i < 3 ? m1 : m2)) return "a word is not below its modulus";
    }
    const bool alive = (s[0] | s[1] | s[2]) && (s[3] | s[4] | s[5]);
    return alive ? nullptr : "a component is zero and would stay so";
  }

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
      to[k] = A::template combine<L>(by.at, s.at);
      to[k + 3] = B::template combine<L>(by.at + 3, s.at + 3);
      Self::step(s);
    }
    return to;
  }
};

}  // namespace rocrand_np
