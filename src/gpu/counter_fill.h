// Fills from a counter-based engine: each thread encrypts the counters of the bytes it stores.
#pragma once

#include "writer.h"

namespace rocrand_np::gpu {

constexpr int kCounterThreads = 256;
constexpr int kUnrolledRows = 4;

template <class E, class D>
struct CounterArguments {
  typename E::State state;
  Output<typename D::Type> out;
  uint32_t rows;  // quads for each thread
};

// Without a carry only the counter's low word varies, so part of the first rounds is done once.
template <class E>
__device__ Quad block_without_carry(const typename E::State& state, uint32_t ahead) {
  Quad block[] = {state.counter};
  block[0][0] += ahead;
  E::template encrypt<Scalar>(state.key, block);
  return block[0];
}

// The four words from `index` on, of two blocks in a row.
__device__ inline Quad straddle(const Quad& first, const Quad& second, uint32_t index) {
  Array<uint32_t, 8> words;
  RR_UNROLL
  for (int k = 0; k < 4; ++k) words[k] = first[k], words[k + 4] = second[k];
  // Masks, because a compiler may turn conditionals into indexing, which needs memory.
  const uint32_t by_two = 0 - (index >> 1), by_one = 0 - (index & 1);
  RR_UNROLL
  for (int k = 0; k < 5; ++k) words[k] ^= (words[k] ^ words[k + 2]) & by_two;
  RR_UNROLL
  for (int k = 0; k < 4; ++k) words[k] ^= (words[k] ^ words[k + 1]) & by_one;
  return {{words[0], words[1], words[2], words[3]}};
}

// A whole share, when the stream stands at the start of a block.
template <class E, class D>
__device__ void write_blocks(const typename E::State& state, const Writer<D>& writer,
                             uint32_t rows) {
  for (uint32_t row = 0; row < rows; row += kUnrolledRows) {
    RR_UNROLL
    for (int k = 0; k < kUnrolledRows; ++k) {
      const uint32_t i = (row + k) * kCounterThreads + threadIdx.x;
      writer.write_whole(4 * i, block_without_carry<E>(state, i));
    }
  }
}

// A whole share, when it stands inside one. A team takes consecutive blocks, and each member passes
// its own to the next.
template <class E, class D>
__device__ void write_straddling(const typename E::State& state, const Writer<D>& writer,
                                 uint32_t rows) {
  const uint32_t member = threadIdx.x % kTeam;
  uint32_t i = (threadIdx.x - member) * rows + member;
  Quad earlier = block_without_carry<E>(state, i - member);
  for (uint32_t row = 0; row < rows; row += 2) {
    RR_UNROLL
    for (int twice = 0; twice < 2; ++twice, i += kTeam) {
      const Quad own = block_without_carry<E>(state, i + 1);
      Quad before;
      RR_UNROLL
      for (int k = 0; k < 4; ++k) {
        before[k] = team_read(member == kTeam - 1 ? earlier[k] : own[k], (member - 1) % kTeam);
      }
      earlier = own;
      writer.write_whole(4 * i, straddle(before, own, state.index));
    }
  }
}

// Any share, at twice the arithmetic.
template <class E, class D>
__device__ void write_any(const typename E::State& state, const Writer<D>& writer) {
  const uint32_t quads = (writer.words() + 3) / 4;
  RR_NO_UNROLL
  for (uint32_t i = threadIdx.x; i < quads; i += kCounterThreads) {
    writer.write(4 * i, straddle(E::block(state, i), E::block(state, i + 1), state.index));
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
  if constexpr (D::words == 2) {  // the round keys and a double's constants would not both fit
    for (uint32_t& word : state.key.at) avoid_scalar_registers(word);
  }
  if (!writer.whole() || args.rows % kUnrolledRows || state.counter[0] > ~quads) {
    write_any<E>(state, writer);
  } else if (state.index == 0) {
    write_blocks<E>(state, writer, args.rows);
  } else {
    write_straddling<E>(state, writer, args.rows);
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
