// MT19937: Matsumoto and Nishimura, "Mersenne Twister: a 623-dimensionally equidistributed uniform
// pseudo-random number generator" (1998).
#pragma once

#include "twister.h"

namespace rocrand_np {

struct MT19937 : Twister<624, 224> {
  static constexpr const char* name = "MT19937";

  // NumPy's form: the terms move 624 at a time, when a word is wanted and all have been used.
  struct State {
    Terms x;
    uint32_t used;
  };
  static constexpr Field fields[] = {{"key", size}, {"pos", 1}};

  struct Recurrence {
    static constexpr int middle = 397;

    Recurrence() = default;
    RR_INLINE explicit Recurrence(uint32_t) {}

    template <class L, class U = typename L::U32>
    RR_INLINE U term(const uint32_t* x, int middle) const {
      return mix<L>(load<U>(x), load<U>(x + 1), load<U>(x + middle));
    }

    template <class L, class U>
    static RR_INLINE U mix(U first, U second, U at_middle) {
      const U y = (first & 0x80000000u) | (second & 0x7fffffffu);
      return at_middle ^ y >> 1 ^ (-(y & 1u) & 0x9908B0DFu);
    }

    template <class L, class U = typename L::U32>
    RR_INLINE U word(const uint32_t* x) const {
      U y = load<U>(x);
      y ^= y >> 11;
      y ^= y << 7 & 0x9D2C5680u;
      y ^= y << 15 & 0xEFC60000u;
      return y ^ y >> 18;
    }
  };

  static constexpr int chains = size - Recurrence::middle, chained_width = size - 1;
  static constexpr int variants = 1;
  static RR_INLINE uint32_t variant(const State&) { return 0; }
  static RR_INLINE int lead(const State& state) { return state.used; }
  static RR_INLINE int pass(State& state, uint32_t words) {
    const int before = state.used;
    if (words) state.used = (before + words - 1) % size + 1;
    return before - static_cast<int>(state.used);
  }

  static RR_INLINE uint32_t next(State& state) {
    if (state.used == size) slide(Recurrence{}, state.x, size), state.used = 0;
    return Recurrence{}.word<Scalar>(&state.x[state.used++]);
  }

  // As NumPy seeds it.
  static RR_INLINE State seed(const uint32_t* words) {
    State state{load<Terms>(words), size - 1};
    state.x[0] = 0x80000000u;
    return state;
  }

  static RR_INLINE State seed_rocrand(uint64_t seed) {
    State state{{{static_cast<uint32_t>(seed ^ seed >> 32)}}, size};
    for (int i = 1; i < size; ++i) state.x[i] = spread(state.x[i - 1], i);
    return state;
  }

  static RR_INLINE const char* fault(const State& state) {
    return state.used > size ? "pos is above 624" : fault_in_terms(state.x, 0x80000000u);
  }
};

}  // namespace rocrand_np
