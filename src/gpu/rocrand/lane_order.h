// rocRAND's order for linear engines. A thread takes a few neighbouring lanes, for wide stores.
#pragma once

#include "store.h"

namespace rocrand_np::gpu {

constexpr int kLaneThreads = 128;
#ifndef OWN
#define OWN 2
#endif

template <class G>
constexpr int kOwnLanes = G::words < OWN ? OWN / G::words : 1;

template <class E>
__global__ void __launch_bounds__(kLaneThreads) start_lanes(roc::Place place) {
  const uint32_t lane = blockIdx.x * kLaneThreads + threadIdx.x;
  roc::save_lane(place.states, lane, roc::first_lane_state<E>(place, lane));
}

struct LaneArguments {
  roc::Call call;
  uint32_t* states;
  uint32_t cursor;
};

template <class E, class G, bool Exponentiate>
__device__ typename G::Values next_group(typename E::State& state, const roc::Parameters& p) {
  uint32_t outputs[G::inputs];
  RR_UNROLL
  for (uint32_t& output : outputs) output = roc::next_output<E>(state);
  if constexpr (Exponentiate) return roc::make_group<G>(outputs, p);
  return G::template make<false>(outputs, p);
}

template <class E, class G>
__global__ void __launch_bounds__(kLaneThreads) lanes_kernel(LaneArguments args) {
  constexpr int own = kOwnLanes<G>;
  constexpr uint32_t size = 4 * G::words, round = size * roc::kLaneCount;
  const roc::Call& call = args.call;
  const uint32_t first = (blockIdx.x * kLaneThreads + threadIdx.x) * own;
  const auto lane = [&](int k) { return (args.cursor + first + k) % roc::kLaneCount; };
  typename E::State states[own];
  RR_UNROLL
  for (int k = 0; k < own; ++k) states[k] = roc::load_lane<E>(args.states, lane(k));

  // Whole rounds with nothing to decide, and then the rest.
  const bool plain =
      reinterpret_cast<uintptr_t>(call.out) % (own * size) == 0 && !call.parameters.exponentiate;
  const uint32_t rounds = plain ? call.bytes / round : 0;
  char* to = call.out + first * size;
  RR_NO_UNROLL
  for (uint32_t left = rounds; left; --left, to += round) {
    Array<typename G::Values, own> groups;
    RR_UNROLL
    for (int k = 0; k < own; ++k) groups[k] = next_group<E, G, false>(states[k], call.parameters);
    store_words(to, bit_cast<Array<uint32_t, own * G::words>>(groups));
  }
  RR_NO_UNROLL
  for (uint64_t at = to - call.out; at < call.bytes; at += round) {
    RR_UNROLL
    for (int k = 0; k < own; ++k) {
      if (at + k * size < call.bytes)
        put_words(call, at + k * size, next_group<E, G, true>(states[k], call.parameters));
    }
  }
  RR_UNROLL
  for (int k = 0; k < own; ++k) roc::save_lane(args.states, lane(k), states[k]);
}

template <class E, class G>
void launch_lanes(const roc::Place& place, const roc::Call& call, hipStream_t stream) {
  const uint64_t lanes = smaller<uint64_t>(roc::extent_of(call, G::words).groups, roc::kLaneCount);
  launch(lanes_kernel<E, G>, divide_up(lanes, kLaneThreads * kOwnLanes<G>), kLaneThreads, stream,
         LaneArguments{call, place.states, place.cursor});
}

}  // namespace rocrand_np::gpu
