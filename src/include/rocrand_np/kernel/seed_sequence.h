// NumPy's SeedSequence, which is O'Neill's seed_seq_fe, for one seed and one spawn.
#pragma once

#include "../config.h"

namespace rocrand_np {

class SeedSequence {
  struct Hash {
    uint32_t state, factor;
    RR_INLINE uint32_t operator()(uint32_t word) {
      word ^= state;
      word *= state *= factor;
      return word ^ word >> 16;
    }
  };

  uint32_t pool_[4];
  Hash hash_{0x43B0D7E5u, 0x931E8875u};

  RR_INLINE void mix(uint32_t& into, uint32_t word) {
    into = 0xCA01F9DDu * into - 0x4973F715u * hash_(word);
    into ^= into >> 16;
  }

  RR_INLINE void absorb(uint32_t word) {
    RR_UNROLL
    for (int i = 0; i < 4; ++i) mix(pool_[i], word);
  }

 public:
  // SeedSequence(seed, spawn_key=[index]).
  RR_INLINE SeedSequence(uint64_t seed, uint64_t index) {
    RR_UNROLL
    for (int i = 0; i < 4; ++i, seed >>= 32) pool_[i] = hash_(static_cast<uint32_t>(seed));
    RR_UNROLL
    for (int i = 0; i < 16; ++i) {
      if (i / 4 != i % 4) mix(pool_[i % 4], pool_[i / 4]);
    }
    absorb(static_cast<uint32_t>(index));
    if (index >> 32) absorb(static_cast<uint32_t>(index >> 32));
  }

  template <class E>
  RR_INLINE typename E::State state() const {
    uint32_t words[E::seed_words];
    Hash hash{0x8B51F9DDu, 0x58F38DEDu};
    for (int i = 0; i < E::seed_words; ++i) words[i] = hash(pool_[i % 4]);
    return E::seed(words);
  }
};

}  // namespace rocrand_np
