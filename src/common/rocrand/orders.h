// Which outputs each group of a call takes, for both devices.
#pragma once

#include <rocrand_np/advance.h>

#include "groups.h"

namespace rocrand_np::roc {

// A call's groups: `whole` ones, and a last that may be cut short.
struct Extent {
  uint64_t whole, groups;
  RR_INLINE bool has_tail() const { return groups > whole; }
};

RR_INLINE Extent extent_of(const Call& call, uint32_t words) {
  return {call.bytes / (4 * words), (call.bytes + 4 * words - 1) / (4 * words)};
}

// A linear engine's groups come from its lanes in turn. Word k of lane j is at k kLanePitch + j.
constexpr uint32_t kLaneCount = 1 << 17, kLanePitch = kLaneCount + 32;

template <class E>
RR_INLINE typename E::State first_lane_state(const Place& place, uint32_t lane) {
  typename E::State state;
  RR_UNROLL
  for (int k = 0; k < state.size; ++k) state[k] = place.start[k];
  const uint64_t offset = place.offset / kLaneCount + (lane < place.offset % kLaneCount);
  skip<E>(state, lane, same_type<E, LFSR113> ? offset & 0xffffffffu : offset);
  return state;
}

template <class E>
RR_INLINE typename E::State load_lane(const uint32_t* states, size_t lane) {
  typename E::State state;
  RR_UNROLL
  for (int k = 0; k < state.size; ++k) state[k] = states[k * kLanePitch + lane];
  return state;
}

template <class State>
RR_INLINE void save_lane(uint32_t* states, size_t lane, const State& state) {
  RR_UNROLL
  for (int k = 0; k < state.size; ++k) store(states + k * kLanePitch + lane, state[k]);
}

template <class E>
struct TwisterState {
  typename E::Terms terms;
  typename E::Recurrence recurrence;
};

// MTGP32's engines give tiles of groups in turn, from engine 0 at every call. For a tail, all make
// one tile more, and it is group 1 of the next engine's.
struct Tiles {
  static constexpr uint32_t engines = MTGP32::variants, size = 256, tail_group = 1;
  uint64_t count;

  RR_INLINE explicit Tiles(const Extent& extent) : count((extent.whole + size - 1) / size) {}
  RR_INLINE uint64_t of(uint32_t engine) const { return (count + engines - 1 - engine) / engines; }
  RR_INLINE uint32_t tail_engine() const { return count % engines; }
  static RR_INLINE constexpr uint64_t first_group(uint32_t engine, uint64_t tile) {
    return (tile * engines + engine) * size;
  }
};

// MT19937's batch is 624 outputs of each generator, as 8 columns of 78 slots. A row of groups takes
// the next slots of every column. The tail is its group's last values, reversed.
struct Batches {
  static constexpr uint32_t generators = 8192, columns = 8 * generators, slots = 78;

  static RR_INLINE constexpr uint32_t rows(uint32_t inputs) { return slots / inputs; }

  // The output in a slot of one of a generator's columns. They lie in 11 runs of 7 for each column,
  // and slot 0 takes the 8 that the gaps between the runs leave.
  static RR_INLINE constexpr uint32_t output(uint32_t column, uint32_t slot) {
    constexpr uint64_t gaps = 0x87665433211, runs_before = 0xA9765320;
    if (slot == 0) return 56 * (static_cast<uint32_t>(runs_before >> 4 * column) & 15) + column;
    const uint32_t run = (slot - 1) / 7;
    return 49 * run + (static_cast<uint32_t>(gaps >> 4 * run) & 15) + 7 * column + slot - 1;
  }

  // A call of another width than the last starts at a whole row.
  static uint32_t first_group(const Place& place, uint32_t inputs) {
    if (place.width == inputs) return place.cursor;
    const uint32_t row =
        ((place.cursor + columns - 1) / columns * place.width + inputs - 1) / inputs;
    return row < rows(inputs) ? row * columns : 0;
  }

  // Generator g + 2^k is generator g after this jump, for g below 2^k.
  static const Gf2Polynomial& doubling(int k) {
    static const auto jumps = [] {
      const Gf2Ring ring = TwisterJumps<MT19937>::ring(0);
      uint32_t spacing[32] = {};
      spacing[1000 / 32] = 1 << 1000 % 32;
      std::vector<Gf2Polynomial> powers(13, ring.power_of_x(spacing, 32));
      for (int i = 1; i < 13; ++i)
        ring.multiply(powers[i - 1].data(), powers[i - 1].data(), powers[i].data());
      return powers;
    }();
    return jumps[k];
  }
};

template <class E>
constexpr size_t state_bytes() {
  if constexpr (E::family == Family::twister) {
    return sizeof(TwisterState<E>) * (same_type<E, MTGP32> ? Tiles::engines : Batches::generators);
  } else {
    return E::family == Family::linear ? sizeof(typename E::State) * kLanePitch : 0;
  }
}

inline void seed_engines(uint64_t seed, TwisterState<MTGP32>* states) {
  for (uint32_t e = 0; e < Tiles::engines; ++e)
    states[e] = {MTGP32::seed_rocrand(seed, e).x, MTGP32::Recurrence(e)};
}

// Calls f(Tag<Engine>{}, Tag<Group>{}).
template <class F>
void visit_group(const Place& place, const Call& call, F f) {
  visit(HostEngines{}, place.engine, [&](auto e) {
    visit(Kinds{}, call.kind, [&](auto k) {
      f(Tag<typename decltype(e)::type>{},
        Tag<GroupOf<typename decltype(e)::type, decltype(k)::type::kind>>{});
    });
  });
}

// Moves the place past a call. The states move with the fill.
template <class E>
void pass(Place& place, uint64_t groups, uint32_t inputs) {
  if constexpr (E::family == Family::counter) {
    auto state = load<typename E::State>(place.start);
    skip<E>(state, 0, groups * inputs);
    store(place.start, state);
  } else if constexpr (E::family == Family::linear) {
    place.cursor = (place.cursor + groups) % kLaneCount;
  } else if constexpr (same_type<E, MT19937>) {
    const uint32_t batch = Batches::rows(inputs) * Batches::columns;
    place.cursor = (Batches::first_group(place, inputs) + groups) % batch;
    place.width = inputs;
  }
}

}  // namespace rocrand_np::roc
