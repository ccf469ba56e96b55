// rocRAND's order for linear engines. A thread may take two neighbouring lanes, for wider stores.
#pragma once

#include "store.h"

namespace rocrand_np::gpu {

constexpr int kLaneThreads = 128;

// Stores of 8 bytes are wide enough. Table look-ups need more threads to hide their latency.
template <class G>
constexpr int kOwnLanes = G::kind != roc::kPoisson && G::words == 1 ? 2 : 1;

// Unrolling saves moving a state's words along at each step, which matters in short code.
template <class G>
constexpr int kUnrolledRounds = G::kind < roc::kNormalHalf || G::kind == roc::kNormalFloat ? 5 : 1;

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
  constexpr int own = kOwnLanes<G>, unrolled = kUnrolledRounds<G>;
  constexpr uint32_t size = 4 * G::words, round = size * roc::kLaneCount;
  const roc::Call& call = args.call;
  // Without wide stores to make, neighbouring lanes go to neighbouring threads.
  const uint32_t turns = is_aligned<own * G::words>(call) ? call.bytes / round / unrolled : 0;
  const uint32_t step = turns ? 1 : kLaneThreads;
  const uint32_t first = blockIdx.x * kLaneThreads * own + threadIdx.x * (turns ? own : 1);
  const auto lane = [&](int k) { return (args.cursor + first + k * step) % roc::kLaneCount; };
  typename E::State states[own];
  RR_UNROLL
  for (int k = 0; k < own; ++k) states[k] = roc::load_lane<E>(args.states, lane(k));

  // Whole rounds with nothing to decide, and then the rest.
  char* to = call.out + first * size;
  roc::with_shape<G>(call.parameters, [&](auto exponentiate) {
    RR_NO_UNROLL
    for (uint32_t left = turns; left > 0; --left) {
      RR_UNROLL
      for (int i = 0; i < unrolled; ++i, to += round) {
        Array<typename G::Values, own> groups;
        RR_UNROLL
        for (int k = 0; k < own; ++k)
          groups[k] = G::template make<decltype(exponentiate)::value>(
              next_outputs<E, G>(states[k]).at, call.parameters);
        store_words(to, bit_cast<Array<uint32_t, own * G::words>>(groups));
      }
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
