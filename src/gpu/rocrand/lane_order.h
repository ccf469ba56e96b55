// rocRAND's order for linear engines. A thread takes a few neighbouring lanes, for wide stores.
#pragma once

#include "store.h"

namespace rocrand_np::gpu {

constexpr int kLaneThreads = 128;

// Table look-ups need more threads to hide their latency.
template <class G>
constexpr int kOwnLanes = G::kind == roc::kPoisson ? 1 : 4 / G::words;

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

template <class E, class G>
__device__ Array<uint32_t, G::inputs> next_outputs(typename E::State& state) {
  Array<uint32_t, G::inputs> outputs;
  RR_UNROLL
  for (uint32_t& output : outputs.at) output = roc::next_output<E>(state);
  return outputs;
}

template <class E, class G>
__global__ void __launch_bounds__(kLaneThreads) lanes_kernel(LaneArguments args) {
  constexpr int own = kOwnLanes<G>;
  constexpr uint32_t size = 4 * G::words, round = size * roc::kLaneCount;
  const roc::Call& call = args.call;
  // Without wide stores to make, neighbouring lanes go to neighbouring threads.
  const bool aligned = reinterpret_cast<uintptr_t>(call.out) % (own * size) == 0;
  const uint32_t rounds = aligned ? call.bytes / round : 0, step = rounds ? 1 : kLaneThreads;
  const uint32_t first = blockIdx.x * kLaneThreads * own + threadIdx.x * (rounds ? own : 1);
  const auto lane = [&](int k) { return (args.cursor + first + k * step) % roc::kLaneCount; };
  typename E::State states[own];
  RR_UNROLL
  for (int k = 0; k < own; ++k) states[k] = roc::load_lane<E>(args.states, lane(k));

  // Whole rounds with nothing to decide, and then the rest.
  char* to = call.out + first * size;
  roc::with_shape<G>(call.parameters, [&](auto exponentiate) {
    RR_NO_UNROLL
    for (uint32_t left = rounds; left > 0; --left, to += round) {
      Array<typename G::Values, own> groups;
      RR_UNROLL
      for (int k = 0; k < own; ++k)
        groups[k] = G::template make<decltype(exponentiate)::value>(
            next_outputs<E, G>(states[k]).at, call.parameters);
      store_words(to, bit_cast<Array<uint32_t, own * G::words>>(groups));
    }
  });
  RR_NO_UNROLL
  for (uint64_t at = to - call.out; at < call.bytes; at += round) {
    RR_UNROLL
    for (int k = 0; k < own; ++k) {
      if (at + k * step * size < call.bytes)
        put_words(call, at + k * step * size,
                  roc::make_group<G>(next_outputs<E, G>(states[k]).at, call.parameters));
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
