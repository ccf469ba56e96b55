// A tile of words from each family of engines, for the instruction set being compiled.
#pragma once

#include "kernels.h"
#include "simd.h"

namespace {

using namespace rocrand_np::cpu;
using U32 = Simd::U32;

// Asks for the memory of the tile after this one, while this one is computed.
RR_INLINE void prefetch(const uint32_t* at, int words) {
  RR_UNROLL
  for (int i = 0; i < words; i += 16) __builtin_prefetch(at + i, 1);
}

// For a cipher of four words that is mostly wide multiplies.
template <class E>
RR_INLINE void encrypt_in_even_lanes(const typename E::State& start, uint32_t* out,
                                     const uint32_t* next) {
  constexpr int kWays = 4;  // independent vectors hide the multiplier's latency
  // In this order, each row of the transposed blocks holds consecutive ones.
  U32 counters{};
  for (int i = 0; i < kLanes; ++i) counters[i] = start.counter[0] + i % 4 / 2 * kGroups + i / 4;
  for (int done = 0; done < kTileWords; done += 2 * kLanes * kWays) {
    prefetch(next + done, 2 * kLanes * kWays);
    Array<U32, 4> x[kWays];
    RR_UNROLL
    for (int way = 0; way < kWays; ++way, counters += kLanes / 2) {
      x[way][0] = counters;
      for (int k = 1; k < 4; ++k) x[way][k] = splat<U32>(start.counter[k]);
    }
    E::encrypt(EvenLanes{}, start.key, x);
    RR_UNROLL
    for (int way = 0; way < kWays; ++way) {
      const Array<U32, 2> rows = EvenLanes::rows(x[way]);
      store(out + done + 2 * way * kLanes, rows[0]);
      store(out + done + (2 * way + 1) * kLanes, rows[1]);
    }
  }
}

template <class E>
RR_INLINE void encrypt_in_all_lanes(const typename E::State& start, uint32_t* out,
                                    const uint32_t* next) {
  using V = Bits<Simd, typename E::Word>;
  constexpr int size = E::block_size, run = E::native_words;
  constexpr int kWays = (kLanes == 16 ? 16 : 8) / size;  // half the registers
  const auto key = bit_cast<typename E::Key>(start.key);
  const auto first = bit_cast<Array<typename E::Word, size>>(start.counter);
  V counters{};
  for (int i = 0; i < kLanes / run; ++i) counters[i] = first[0] + i;
  for (int done = 0; done < kTileWords; done += kWays * size * kLanes) {
    prefetch(next + done, kWays * size * kLanes);
    Array<V, size> x[kWays];
    RR_UNROLL
    for (int way = 0; way < kWays; ++way, counters += kLanes / run) {
      x[way][0] = counters;
      for (int k = 1; k < size; ++k) x[way][k] = splat<V>(first[k]);
    }
    E::encrypt(Simd{}, key, x);
    RR_UNROLL
    for (int way = 0; way < kWays; ++way) {
      auto rows = bit_cast<Array<U32, size>>(x[way]);
      RR_UNROLL
      for (int pass = 1; pass < size; pass *= 2) {  // from a word a vector to the stream's order
        const auto last = rows;
        RR_UNROLL
        for (int k = 0; k < size / 2; ++k) {
          rows[2 * k] = shuffle<weave<run, 0>>(last[k], last[k + size / 2]);
          rows[2 * k + 1] = shuffle<weave<run, 1>>(last[k], last[k + size / 2]);
        }
      }
      RR_UNROLL
      for (int k = 0; k < size; ++k) {
        store(out + done + (way * size + k) * kLanes,
              run == 1 ? rows[k] : shuffle<swap_pairs>(rows[k], rows[k]));
      }
    }
  }
}

template <class E>
void counter_tile(typename E::State& state, uint32_t* out, const uint32_t* next) {
  constexpr uint32_t blocks = kTileWords / E::block_words;
  const typename E::State start = state;
  E::skip(state, kTileWords);
  if (start.counter[0] > ~blocks) {  // the low word carries, which is rare
    RR_NO_UNROLL
    for (uint32_t i = 0; i < blocks; ++i) {
      store(out + i * E::block_words, E::block(Scalar{}, start, E::add(start.counter, i)));
    }
  } else if constexpr (E::multiplies) {
    encrypt_in_even_lanes<E>(start, out, next);
  } else {
    encrypt_in_all_lanes<E>(start, out, next);
  }
}

// Lanes take consecutive terms.
template <class E>
void twister_tile(typename E::State& state, uint32_t* out, const uint32_t* next) {
  const typename E::Recurrence recurrence(E::variant(state));
  const int lead = E::lead(state), moved = kTileWords + E::pass(state, kTileWords);
  constexpr int padding = -E::size & 15;  // aligns the new terms
  alignas(64) uint32_t terms[padding + 2 * E::size + kTileWords + kLanes];
  uint32_t* const x = terms + padding;
  store(x, state.x);
  E::template extend<Simd>(recurrence, x, moved);
  for (int i = 0; i < kTileWords; i += kLanes) {
    prefetch(next + i, kLanes);
    store(out + i, recurrence.template word<Simd>(x + lead + i));
  }
  state.x = load<typename E::Terms>(x + moved);
}

// Each lane jumps to a run of its own and steps through it.
template <class E>
void linear_tile(typename E::State& state, const typename E::Jump* lane_jumps, uint32_t* out,
                 const uint32_t* next) {
  constexpr int kWays = E::run_bits < 10 ? 2 : 1;  // more lanes hide latency, but each must jump
  constexpr int run = kTileWords / (kWays * kLanes);
  using Jumps = Array<U32, E::Jump::size>;
  static const auto jumps = [&] {
    Array<Jumps, kWays> by{};
    for (int lane = 0; lane < kWays * kLanes; ++lane) {
      for (int k = 0; k < Jumps::size; ++k) {
        by[lane / kLanes][k][lane % kLanes] = lane_jumps[lane * run >> kLaneBits][k];
      }
    }
    return by;
  }();

  Array<U32, E::State::size> lanes[kWays];
  RR_UNROLL
  for (int way = 0; way < kWays; ++way) lanes[way] = E::template jump<Simd>(state, jumps[way]);
  for (int done = 0; done < run; done += 4) {
    prefetch(next + done * kWays * kLanes, 4 * kWays * kLanes);
    Array<U32, 4> words[kWays];
    RR_UNROLL
    for (int i = 0; i < 4 * kWays; ++i) {
      words[i % kWays][i / kWays] = E::template next<Simd>(lanes[i % kWays]);
    }
    RR_UNROLL
    for (int way = 0; way < kWays; ++way) {
      const Array<U32, 4> quads = transpose(words[way]);
      RR_UNROLL
      for (int k = 0; k < 4; ++k)
        store_groups(out + (way * kLanes + k) * run + done, 4 * run, quads[k]);
    }
  }
  RR_UNROLL
  for (int k = 0; k < E::State::size; ++k) state[k] = lanes[kWays - 1][k][kLanes - 1];
}

template <class E>
void tile(void* state, const void* lane_jumps, uint32_t* out, const uint32_t* next) {
  auto& typed = *static_cast<typename E::State*>(state);
  if constexpr (E::family == Family::counter) {
    counter_tile<E>(typed, out, next);
  } else if constexpr (E::family == Family::twister) {
    twister_tile<E>(typed, out, next);
  } else {
    linear_tile<E>(typed, static_cast<const typename E::Jump*>(lane_jumps), out, next);
  }
}

}  // namespace
