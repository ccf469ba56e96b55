// MTGP32 with period 2^11213 - 1: Saito and Matsumoto, "Variants of Mersenne Twister suitable for
// graphic processors" (2013).
#pragma once

#include "mtgp32_parameters.h"
#include "twister.h"

namespace rocrand_np {

struct MTGP32 : Twister<351, 256> {
  static constexpr const char* name = "MTGP32";
  static constexpr uint32_t first_mask = 0xFFF80000u;

  using Set = Array<uint32_t, 9>;

  struct State {
    Terms x;  // oldest first
    uint32_t set;
  };
  static constexpr Field fields[] = {{"x", size}, {"set", 1}};

  struct Recurrence {
    uint32_t recursion[16], tempering[16];
    int middle;

    Recurrence() = default;
    RR_INLINE explicit Recurrence(uint32_t set) : Recurrence(tables::mtgp32_sets()[set]) {}
    RR_INLINE explicit Recurrence(const Set& row) {
      middle = row[0];
      recursion[0] = tempering[0] = 0;
      for (int bit = 0; bit < 4; ++bit) {
        for (int i = 0; i < 1 << bit; ++i) {
          recursion[i | 1 << bit] = recursion[i] ^ row[1 + bit];
          tempering[i | 1 << bit] = tempering[i] ^ row[5 + bit];
        }
      }
    }

    template <class L, class U = typename L::U32>
    RR_INLINE U term(const uint32_t* x, int middle) const {
      return mix<L>(load<U>(x), load<U>(x + 1), load<U>(x + middle));
    }

    template <class L, class U>
    RR_INLINE U mix(U first, U second, U at_middle) const {
      const U u = (first & first_mask) ^ second;
      const U y = u ^ u << 13 ^ at_middle >> 4;
      return y ^ L::pick(recursion, y);
    }

    template <class L, class U = typename L::U32>
    RR_INLINE U word(const uint32_t* x) const {
      return temper<L>(load<U>(x + size), load<U>(x + middle - 1));
    }

    template <class L, class U>
    RR_INLINE U temper(U newest, U helper) const {
      helper ^= helper >> 16;
      return newest ^ L::pick(tempering, helper ^ helper >> 8);
    }
  };

  static constexpr int variants = tables::mtgp32_sets_rows;
  static RR_INLINE uint32_t variant(const State& state) { return state.set; }
  static RR_INLINE int lead(const State&) { return 0; }
  static RR_INLINE int pass(State&, uint32_t) { return 0; }

  // Moves the whole state. Fills use the recurrence directly.
  static RR_INLINE uint32_t next(State& state) {
    const Recurrence recurrence(state.set);
    uint32_t x[size + 1];
    store(x, state.x);
    extend(recurrence, x, 1);
    state.x = load<Terms>(x + 1);
    return recurrence.word<Scalar>(x);
  }

  static RR_INLINE State seed(const uint32_t* words) {
    const State state{load<Terms>(words), 0};
    return fault(state) ? seed_rocrand(words[0], 0) : state;
  }

  static RR_INLINE State seed_rocrand(uint64_t seed, uint32_t set) {
    return seed_rocrand(seed, set, tables::mtgp32_sets()[set]);
  }
  static RR_INLINE State seed_rocrand(uint64_t seed, uint32_t set, const Set& row) {
    const uint32_t hidden = row[3] ^ row[4] << 16, sum = hidden + (hidden >> 16);
    const uint32_t filler = ((sum + (sum >> 8)) & 255) * 0x01010101u;
    State state{{{static_cast<uint32_t>(seed ^ seed >> 32) + set + 1}}, set};
    for (int i = 1; i < size; ++i) {
      state.x[i] = (i == 1 ? hidden : filler) ^ spread(state.x[i - 1], i);
    }
    return state;
  }

  static RR_INLINE const char* fault(const State& state) {
    if (state.set >= variants) return "set is not below 512";
    return fault_in_terms(state.x, first_mask);
  }
};

}  // namespace rocrand_np
