// Fills from a counter-based engine: each thread encrypts the counters of the bytes it stores.
#pragma once

#include "writer.h"

namespace rocrand_np::gpu {

constexpr int kCounterThreads = 256;

template <class E, class D>
struct CounterArguments {
  typename E::State state;
  Output<typename D::Type> out;
  uint32_t rows;  // quads for each thread
};

// The usual case. Only the counter's low word varies, so part of the first rounds is done once.
template <class E, class D>
__device__ void write_aligned_blocks(const typename E::State& state, const Writer<D>& writer,
                                     uint32_t rows) {
  constexpr int kUnrolled = 4;
  for (uint32_t row = 0; row < rows; row += kUnrolled) {
    RR_UNROLL
    for (int k = 0; k < kUnrolled; ++k) {
      const uint32_t i = (row + k) * kCounterThreads + threadIdx.x;
      Quad quad[] = {state.counter};
      quad[0][0] += i;
      E::template encrypt<Scalar>(state.key, quad);
      writer.write_whole(4 * i, quad[0]);
    }
  }
}

// When the stream stands inside a block, a quad is the end of one block and the start of the next.
// A team takes consecutive blocks, and each member passes its own to the next.
template <class E, class D>
__device__ void write_any_blocks(const typename E::State& state, const Writer<D>& writer,
                                 uint32_t rows) {
  const uint32_t member = threadIdx.x % kTeam;
  const uint32_t start = (threadIdx.x - member) * rows;
  const uint32_t end = smaller(start + kTeam * rows, (writer.words() + 3) / 4);
  Quad earlier = E::block(state, start);
  for (uint32_t row = start; row < end; row += kTeam) {
    const Quad own = E::block(state, row + member + 1);
    Array<uint32_t, 8> both;
    RR_UNROLL
    for (int k = 0; k < 4; ++k) {
      both[k] = team_read(member == kTeam - 1 ? earlier[k] : own[k], (member - 1) % kTeam);
      both[k + 4] = own[k];
    }
    earlier = own;
    RR_UNROLL
    for (int k = 0; k < 5; ++k) both[k] = state.index & 2 ? both[k + 2] : both[k];
    Quad quad;
    RR_UNROLL
    for (int k = 0; k < 4; ++k) quad[k] = state.index & 1 ? both[k + 1] : both[k];
    writer.write(4 * (row + member), quad);
  }
}

template <class E, class D>
__global__ void __launch_bounds__(kCounterThreads) counter_kernel(CounterArguments<E, D> args) {
  static_assert(E::block_words == 4);
  const uint32_t quads = kCounterThreads * args.rows;
  const uint64_t first = uint64_t{blockIdx.x} * quads;
  const Writer<D> writer(args.out, 4 * first, 4 * quads);
  typename E::State state = args.state;
  state.counter = E::add(state.counter, first);
  if (writer.whole() && args.rows % 4 == 0 && state.index == 0 && state.counter[0] <= ~quads) {
    write_aligned_blocks<E>(state, writer, args.rows);
  } else {
    write_any_blocks<E>(state, writer, args.rows);
  }
}

// Queues the output, or as much of it as one launch takes. Returns the words covered.
template <class E, class D>
uint64_t launch_counter(const typename E::State& state, Output<typename D::Type> out,
                        hipStream_t stream) {
  out.words = smaller(out.words, uint64_t{1} << 32);
  // Short blocks keep the stores in flight close together, which memory likes. Longer ones spread
  // the cost of starting, which matters when arithmetic is the limit.
  const bool memory_bound = !D::uses_normal_quantile && state.index == 0;
  const uint32_t rows = out.words < 1 << 19 ? 1 : memory_bound || out.words < 1 << 25 ? 4 : 16;
  launch(counter_kernel<E, D>, divide_up(out.words, 4 * kCounterThreads * rows), kCounterThreads,
         stream, CounterArguments<E, D>{state, out, rows});
  return out.words;
}

}  // namespace rocrand_np::gpu
