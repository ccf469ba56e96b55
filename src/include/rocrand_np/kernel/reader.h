// One thread's way along an engine's stream.
#pragma once

#include "../tables/jumps.h"

namespace rocrand_np {

// Moves a linear engine by `count` of a table's units.
template <class E>
RR_INLINE void jump_by(typename E::State& state, const typename E::Jump* table, uint64_t count) {
  RR_NO_UNROLL
  for (; count; count /= 16, table += 15) {
    if (count % 16) state = E::jump(state, table[count % 16 - 1]);
  }
}

template <class E>
RR_INLINE void skip_words(typename E::State& state, uint64_t words) {
  if constexpr (E::family == Family::counter) {
    E::skip(state, words);
  } else {
    jump_by<E>(state, tables::word_jumps(E{}), words);
  }
}

template <class E, Family = E::family>
class Reader {
  typename E::State state_;

 public:
  Reader() = default;
  RR_INLINE explicit Reader(const typename E::State& state) : state_(state) {}
  RR_INLINE uint32_t next() { return E::next(state_); }
};

// Threads may stand at different places in their blocks, and a wave would wait for each one's next.
// So all encrypt at the same draws, and each cuts its words from its latest two blocks. No array is
// indexed by a variable, which would move it from registers to memory.
template <class E>
class Reader<E, Family::counter> {
  static constexpr int size = E::block_words;
  using Block = typename E::Block;

  typename E::State state_;  // the next counter to encrypt, and the place in every block
  Block latest_, ready_;
  uint32_t left_;  // in ready_

  RR_INLINE Block encrypt() {
    const Block block = E::block(Scalar{}, state_, state_.counter);
    if (++state_.counter[0] == 0) state_.counter = E::add(state_.counter, uint64_t{1} << 32);
    return block;
  }

  RR_INLINE void refill() {
    uint32_t words[2 * size - 1];
    RR_UNROLL
    for (int i = 1; i < size; ++i) words[i - 1] = latest_[i];
    latest_ = encrypt();
    RR_UNROLL
    for (int i = 0; i < size; ++i) words[size - 1 + i] = latest_[i];
    RR_UNROLL
    for (int shift = size / 2; shift; shift /= 2) {
      RR_UNROLL
      for (int i = 0; i < size + shift - 1; ++i) {
        const uint32_t near = words[i], far = words[i + shift];
        words[i] = (state_.index - 1) & shift ? far : near;
      }
    }
    RR_UNROLL
    for (int i = 0; i < size; ++i) ready_[i] = words[i];
    left_ = size;
  }

 public:
  Reader() = default;
  RR_INLINE explicit Reader(const typename E::State& state)
      : state_(state), latest_{}, ready_{}, left_(0) {
    if (state.index) latest_ = encrypt();
  }

  RR_INLINE uint32_t next() {
    if (left_ == 0) refill();
    const uint32_t word = ready_[0];
    RR_UNROLL
    for (int i = 1; i < size; ++i) ready_[i - 1] = ready_[i];
    --left_;
    return word;
  }

  // The state at the next word.
  RR_INLINE typename E::State state() const {
    typename E::State state = state_;
    const int place = static_cast<int>((state.index - 1) % size + 1 - left_) - size;  // up to 0
    uint64_t borrow = (size - 1 - place) / size;
    state.index = place & (size - 1);
    RR_UNROLL
    for (int i = 0; i < size; ++i) {
      const uint64_t difference = state.counter[i] - borrow;
      state.counter[i] = static_cast<uint32_t>(difference), borrow = difference >> 63;
    }
    return state;
  }
};

}  // namespace rocrand_np
