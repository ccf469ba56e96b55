// What the Mersenne Twisters share. Each is a sequence of terms, and its state holds `size` of
// them in `x`. A Twister has
//
//   size, width              `width` terms in a row do not depend on each other
//   chains, chained_width    of `chained_width` in a row, each depends on none of the others but
//                            the one `chains` before it
//   variants, variant(state) the number of parameter sets, and the one in use
//   Recurrence(variant)      term<L>(x, middle) is the term x[size], for its own `middle`. It is
//                            mix<L>(x[0], x[1], x[middle]).
//                            word<L>(x) is the output that starts at x, which may use that term
//   lead(state)              the next output starts at x + lead
//   pass(state, words)       sets the lead that lies so many words on, and returns how many more
//                            terms than words that puts behind
#pragma once

#include "engine.h"

namespace rocrand_np {

template <int Size, int Width>
struct Twister : Engine {
  static constexpr Family family = Family::twister;
  static constexpr int size = Size, width = Width, chains = Width, chained_width = Width;
  static constexpr int spacing_bits = 128, subsequence_bits = 128;
  static constexpr int seed_words = Size;
  using Terms = Array<uint32_t, Size>;

  // No later term depends on the first one's bits outside `mask`.
  static RR_INLINE const char* fault_in_terms(const Terms& x, uint32_t mask) {
    uint32_t any = x[0] & mask;
    for (int i = 1; i < Size; ++i) any |= x[i];
    return any ? nullptr : "the terms are zero and would stay so";
  }

  // Knuth's recurrence, with which both Twisters' authors spread a 32-bit seed.
  static RR_INLINE uint32_t spread(uint32_t previous, uint32_t i) {
    return 1812433253u * (previous ^ previous >> 30) + i;
  }

  // Appends `count` terms to the `size` at x. Whole vectors are written.
  template <class L = Scalar, class Recurrence>
  static RR_INLINE void extend(const Recurrence& recurrence, uint32_t* x, int count) {
    const int middle = recurrence.middle;
    for (int i = 0; i < count; i += sizeof(typename L::U32) / 4) {
      store(x + Size + i, recurrence.template term<L>(x + i, middle));
    }
  }

  // Moves the terms on by up to `size`.
  template <class Recurrence>
  static RR_INLINE void slide(const Recurrence& recurrence, Terms& terms, int count) {
    uint32_t x[2 * Size];
    store(x, terms);
    extend(recurrence, x, count);
    terms = load<Terms>(x + count);
  }
};

}  // namespace rocrand_np
