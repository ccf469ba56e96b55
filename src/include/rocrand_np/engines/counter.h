// A stream made of a cipher's blocks for successive counters.
#pragma once

#include "engine.h"

namespace rocrand_np {

// Cipher has a Word type, key_size and block_size in Words, and encrypt(lanes, key, blocks), which
// interleaves the work on its blocks. `multiplies` says whether that is mostly wide multiplies.
template <class Cipher>
struct CounterEngine : Engine, Cipher {
  using Word = typename Cipher::Word;
  static constexpr Family family = Family::counter;
  static constexpr int native_words = sizeof(Word) / sizeof(uint32_t);
  static constexpr int key_words = Cipher::key_size * native_words;
  static constexpr int block_words = Cipher::block_size * native_words;
  using Key = Array<Word, Cipher::key_size>;
  using Block = Array<uint32_t, block_words>;

  // The counter's upper half numbers the subsequences.
  static constexpr int subsequence_bits = 16 * block_words;
  static constexpr int spacing_bits = subsequence_bits + (block_words == 8 ? 3 : block_words / 2);

  // The next word is number `index` of the block for `counter`, whose low word comes first.
  struct State {
    Array<uint32_t, key_words> key;
    Block counter;
    uint32_t index;
  };
  static constexpr Field fields[] = {{"key", key_words, 32 * native_words},
                                     {"counter", block_words, 32 * native_words},
                                     {"index", 1}};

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

  // The stream's words for one counter. A 64-bit output gives its high word first.
  template <class L>
  static RR_INLINE Block block(const L& lanes, const State& state, const Block& counter) {
    using Words = Array<Word, Cipher::block_size>;
    Words x[] = {bit_cast<Words>(counter)};
    Cipher::encrypt(lanes, bit_cast<Key>(state.key), x);
    Block words;
    RR_UNROLL
    for (int i = 0; i < block_words; ++i) {
      words[i] = static_cast<uint32_t>(x[0][i / native_words] >> 32 * (~i & (native_words - 1)));
    }
    return words;
  }

  static RR_INLINE void skip(State& state, uint64_t words) {
    const uint32_t index = state.index + static_cast<uint32_t>(words % block_words);
    state.counter = add(state.counter, words / block_words + index / block_words);
    state.index = index % block_words;
  }

  static RR_INLINE uint32_t next(State& state) {
    const uint32_t word = block(Scalar{}, state, state.counter)[state.index];
    skip(state, 1);
    return word;
  }
};

}  // namespace rocrand_np
