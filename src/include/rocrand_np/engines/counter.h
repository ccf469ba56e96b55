// A stream made of a cipher's blocks for successive counters.
#pragma once

#include "engine.h"

namespace rocrand_np {

// Cipher has key_words, block_words and encrypt<L>(key, blocks), which interleaves the work on its
// blocks.
template <class Cipher>
struct CounterEngine : Engine, Cipher {
  using Cipher::block_words;
  using Cipher::key_words;
  using Block = Array<uint32_t, block_words>;
  static constexpr bool counter_based = true;

  // The next word is number `index` of the block for `counter`, whose low word comes first.
  struct State {
    Array<uint32_t, key_words> key;
    Block counter;
    uint32_t index;
  };
  static constexpr Field fields[] = {{"key", key_words}, {"counter", block_words}, {"index", 1}};

  // Seeding the counter's upper half too makes it less likely that two seeds share a stream.
  static constexpr int seed_words = key_words + block_words / 2;
  static RR_INLINE State seed(const uint32_t* words) {
    State state{};
    for (int i = 0; i < key_words; ++i) state.key[i] = *words++;
    for (int i = block_words / 2; i < block_words; ++i) state.counter[i] = *words++;
    return state;
  }

  static RR_INLINE const char* fault(const State& state) {
    return state.index < block_words ? nullptr : "index is past the end of a block";
  }

  static RR_INLINE Block add(Block counter, uint64_t blocks) {
    uint64_t carry = 0;
    RR_UNROLL
    for (int i = 0; i < block_words; ++i, blocks >>= 32, carry >>= 32) {
      carry += uint64_t{counter[i]} + static_cast<uint32_t>(blocks);
      counter[i] = static_cast<uint32_t>(carry);
    }
    return counter;
  }

  // The block that lies `ahead` blocks after the current one.
  static RR_INLINE Block block(const State& state, uint64_t ahead) {
    Block x[] = {add(state.counter, ahead)};
    Cipher::template encrypt<Scalar>(state.key, x);
    return x[0];
  }

  static RR_INLINE void skip(State& state, uint64_t words) {
    const uint32_t index = state.index + static_cast<uint32_t>(words % block_words);
    state.counter = add(state.counter, words / block_words + index / block_words);
    state.index = index % block_words;
  }

  static RR_INLINE uint32_t next(State& state) {
    const uint32_t word = block(state, 0)[state.index];
    skip(state, 1);
    return word;
  }
};

}  // namespace rocrand_np
