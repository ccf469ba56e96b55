// Skipping ahead by any distance, on the host.
#pragma once

#include <vector>

#include "engines/engine.h"
#include "twister_jumps.h"

namespace rocrand_np {

// Jumps of 0, 1, ..., count - 1 times 2^shift words, for a linear engine.
template <class E>
std::vector<typename E::Jump> jump_multiples(int shift, size_t count) {
  typename E::Jump unit = E::one_step();
  for (int i = 0; i < shift; ++i) unit = E::compose(unit, unit);
  std::vector<typename E::Jump> jumps{E::no_jump()};
  while (jumps.size() < count) jumps.push_back(E::compose(jumps.back(), unit));
  return jumps;
}

namespace detail {

// A jump for each hexadecimal digit at each place of a distance.
template <class E>
struct DigitJumps {
  static constexpr size_t limbs = 6, places = 8 * limbs;
  typename E::Jump digit[places][16];
  typename E::Jump beyond = E::one_step();  // ends as one unit of the next place

  DigitJumps() {
    for (auto& place : digit) {
      place[0] = E::no_jump();
      for (int d = 1; d < 16; ++d) place[d] = E::compose(place[d - 1], beyond);
      beyond = E::compose(place[15], beyond);
    }
  }
};

template <class E>
void advance_linear(typename E::State& state, const uint32_t* distance, size_t limbs) {
  static const DigitJumps<E> table;
  size_t limb = 0;
  for (; limb < limbs && limb < table.limbs; ++limb) {
    size_t place = 8 * limb;
    for (uint32_t digits = distance[limb]; digits; digits /= 16, ++place) {
      if (digits % 16) state = E::jump(state, table.digit[place][digits % 16]);
    }
  }
  for (auto power = table.beyond; limb < limbs; ++limb) {
    for (int bit = 0; bit < 32; ++bit, power = E::compose(power, power)) {
      if (distance[limb] >> bit & 1) state = E::jump(state, power);
    }
  }
}

template <class E>
void advance_counter(typename E::State& state, const uint32_t* distance, size_t limbs) {
  const auto limb = [&](size_t i) -> uint64_t { return i < limbs ? distance[i] : 0; };
  uint64_t carry = 0;
  for (int i = 0; i < E::block_words; ++i, carry >>= 32) {
    const uint32_t blocks = static_cast<uint32_t>((limb(i + 1) << 32 | limb(i)) / E::block_words);
    carry += uint64_t{state.counter[i]} + blocks;
    state.counter[i] = static_cast<uint32_t>(carry);
  }
  E::skip(state, limb(0) % E::block_words);
}

}  // namespace detail

// Skips a number of words given in 32-bit limbs, lowest first.
template <class E>
void advance(typename E::State& state, const uint32_t* distance, size_t limbs) {
  if constexpr (E::family == Family::counter) {
    detail::advance_counter<E>(state, distance, limbs);
  } else if constexpr (E::family == Family::twister) {
    TwisterJumps<E>::advance(state, distance, limbs);
  } else {
    detail::advance_linear<E>(state, distance, limbs);
  }
}

template <class E>
void advance(typename E::State& state, uint64_t words) {
  const uint32_t distance[] = {static_cast<uint32_t>(words), static_cast<uint32_t>(words >> 32)};
  advance<E>(state, distance, 2);
}

}  // namespace rocrand_np
