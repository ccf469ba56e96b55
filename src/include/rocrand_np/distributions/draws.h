// An element's private stream, for samplers that need more bits than its two words, or a varying
// number.
#pragma once

#include "../engines/philox.h"
#include "../math/normal_quantile.h"
#include "distribution.h"
#include "variates.h"

namespace rocrand_np {

// A block is Philox of the element's bits, a component's number and an attempt's. Every lane must
// number its components alike, so calls may not depend on a branch: pass `wanted` instead.
//
// Samplers branch by lanes.any(mask), or by lanes.rarely(mask) for what most elements avoid.
template <class L>
class Draws {
 public:
  using V = typename L::F64;
  using U = typename L::U64;
  const L& lanes;

  RR_INLINE Draws(const L& lanes, U bits) : lanes(lanes), bits_(bits) {}

  static RR_INLINE Mask<V> all() { return V{} == V{}; }

  RR_INLINE Array<U, 2> block(uint32_t component, uint32_t attempt) const {
    if constexpr (L::has_first_block) {
      if ((component | attempt) == 0) return lanes.first_block;
    }
    using Words = typename L::LowWords;
    using Word = typename Words::U32;
    Array<Word, 4> x[] = {{{L::low_word(bits_), L::low_word(bits_ >> 32), splat<Word>(component),
                            splat<Word>(attempt)}}};
    PhiloxCipher::encrypt(Words{}, {{0x243F6A88u, 0x85A308D3u}}, x);  // the key is pi's digits
    return {{L::join(x[0][0], x[0][1]), L::join(x[0][2], x[0][3])}};
  }

  // Sets `count` components aside, for use inside a branch.
  RR_INLINE Draws branch(uint32_t count) {
    Draws aside = *this;
    aside.bits_used_ = true;
    component_ += count;
    return aside;
  }

  // A component of one block.
  RR_INLINE Array<U, 2> pair() { return block(component_++, 0); }

  // Components of one variate, which is 0 where it is not wanted. The first of them takes the
  // element's own bits, of which the blocks are independent.
  RR_INLINE V normal(Mask<V> wanted = all()) {
    const uint32_t component = single();
    if (!lanes.any(wanted)) return V{};
    return wanted ? normal_quantile(lanes, bits_for(component)) : V{};
  }
  RR_INLINE V exponential(Mask<V> wanted) {
    const uint32_t component = single();
    if (!lanes.any(wanted)) return V{};
    return wanted ? rocrand_np::exponential<V>(bits_for(component)) : V{};
  }

  // A component that repeats attempt(first, second, x, wanted), which sets x from two lots of bits
  // and returns where it is rejected. NaN must be accepted, or this would never end.
  template <class Attempt>
  RR_INLINE V until_accepted(Mask<V> wanted, Attempt attempt) {
    const uint32_t component = component_++;
    V result{};
    if (!lanes.any(wanted)) return result;
    uint32_t number = 0;
    do {
      const Array<U, 2> bits = block(component, number++);
      V x;
      const Mask<V> rejected = attempt(bits[0], bits[1], x, wanted);
      result = wanted ? x : result;
      wanted = wanted & rejected;
    } while (lanes.rarely(wanted));
    return result;
  }

 private:
  static constexpr uint32_t kOwnBits = ~0u;

  RR_INLINE uint32_t single() {
    const bool first = !bits_used_;
    bits_used_ = true;
    return first ? kOwnBits : component_++;
  }
  RR_INLINE U bits_for(uint32_t component) const {
    return component == kOwnBits ? bits_ : block(component, 0)[0];
  }

  U bits_;
  uint32_t component_ = 0;
  bool bits_used_ = false;
};

// Self has sample(draws, ready).
template <class Self, class T, int N>
struct Sampler : Distribution<Self, T, N, Form::looping> {
  template <class L, class P>
  static RR_INLINE Value<L, T> value(const L& lanes, typename L::U64 bits, const P& ready) {
    Draws<L> draws(lanes, bits);
    return Self::sample(draws, ready);
  }
};

}  // namespace rocrand_np
