// LFSR113: L'Ecuyer, "Tables of maximally equidistributed combined LFSR generators" (1999).
#pragma once

#include "../math/gf2.h"
#include "engine.h"

namespace rocrand_np {

struct LFSR113 : Engine {
  static constexpr const char* name = "LFSR113";
  static constexpr int spacing_bits = 72, subsequence_bits = 40, run_bits = 10;

  // No later state depends on a word's bits below Least.
  template <uint32_t Least, int Stride, int Tap, int Back>
  struct Component {
    static constexpr int words = 1;
    template <class U>
    static RR_INLINE void step(U* z) {
      *z = (*z << Stride & (0 - Least) << Stride) ^ (*z << Tap ^ *z) >> Back;
    }
  };
  using A = Component<2, 18, 6, 13>;
  using B = Component<8, 2, 2, 27>;
  using C = Component<16, 7, 13, 21>;
  using D = Component<128, 13, 3, 12>;

  using State = Array<uint32_t, 4>;
  static constexpr Field fields[] = {{"z", 4}};
  static RR_INLINE State least() { return {{2, 8, 16, 128}}; }

  template <class L = Scalar, class U = typename L::U32>
  static RR_INLINE U next(Array<U, 4>& z) {
    A::step(&z[0]), B::step(&z[1]), C::step(&z[2]), D::step(&z[3]);
    return z[0] ^ z[1] ^ z[2] ^ z[3];
  }

  static constexpr int seed_words = 4;
  static RR_INLINE State seed(const uint32_t* words) {
    State z = least();
    for (int i = 0; i < 4; ++i) z[i] = words[i] < z[i] ? ~words[i] : words[i];
    return z;
  }

  static RR_INLINE const char* fault(const State& z) {
    for (int i = 0; i < 4; ++i) {
      if (z[i] < least()[i]) return "a component is zero: the words must be at least 2, 8, 16, 128";
    }
    return nullptr;
  }

  using Jump = Array<uint32_t, 4>;  // a polynomial for each component
  static RR_INLINE Jump no_jump() { return {{1, 1, 1, 1}}; }
  static RR_INLINE Jump one_step() { return {{2, 2, 2, 2}}; }
#if RR_HAS_HOST
  static Jump compose(const Jump& p, const Jump& q) {
    Jump product;
    Gf2Jumps<A>::compose(&p[0], &q[0], &product[0]);
    Gf2Jumps<B>::compose(&p[1], &q[1], &product[1]);
    Gf2Jumps<C>::compose(&p[2], &q[2], &product[2]);
    Gf2Jumps<D>::compose(&p[3], &q[3], &product[3]);
    return product;
  }
#endif

  template <class L = Scalar, class U = typename L::U32>
  static RR_INLINE Array<U, 4> jump(const State& z, const Array<U, 4>& by) {
    Array<U, 4> to;
    Gf2Jumps<A>::jump<L>(&z[0], &by[0], &to[0]);
    Gf2Jumps<B>::jump<L>(&z[1], &by[1], &to[1]);
    Gf2Jumps<C>::jump<L>(&z[2], &by[2], &to[2]);
    Gf2Jumps<D>::jump<L>(&z[3], &by[3], &to[3]);
    return to;
  }
};

}  // namespace rocrand_np
