// Fills from a counter-based engine: each thread encrypts the counters of the bytes it stores.
#pragma once

#include "../common/window.h"
#include "writer.h"

namespace rocrand_np::gpu {

constexpr int kCounterThreads = 256;

// A thread encrypts at least this many words at a time, and takes at least one turn of this many.
template <class E>
constexpr int kStepWords = E::block_words < 4 ? 4 : E::block_words;
constexpr int kTurnWords = 16;

template <class E, class D>
struct CounterArguments {
  typename E::State state;
  Output<D> out;
  uint64_t run, stride;  // blockIdx.y numbers runs of words, which lie a stride apart in the stream
  uint32_t span;         // words for each block of threads
  CipherLanes lanes;
};

// A whole share, when the stream stands at the start of a block and the counter's low word does
// not carry. Only that word varies, so part of the first rounds is done once.
template <class E, class D>
__device__ void write_directly(const CipherLanes& lanes, const typename E::State& state,
                               const Writer<D>& writer) {
  constexpr int step = kStepWords<E>, blocks = step / E::block_words;
  constexpr int unrolled = kTurnWords / step / (E::multiplies ? 1 : 2);  // the others' code is long
  const uint32_t end = writer.words();
  RR_NO_UNROLL
  for (uint32_t done = 0; done < end; done += unrolled * step * kCounterThreads) {
    RR_UNROLL
    for (int k = 0; k < unrolled; ++k) {
      const uint32_t at = done + (k * kCounterThreads + threadIdx.x) * step;
      Array<typename E::Block, blocks> words;
      RR_UNROLL
      for (int i = 0; i < blocks; ++i) {
        typename E::Block counter = state.counter;
        counter[0] += at / E::block_words + i;
        words[i] = E::block(lanes, state, counter);
      }
      const auto quads = bit_cast<Array<Quad, step / 4>>(words);
      RR_UNROLL
      for (int i = 0; i < step / 4; ++i) writer.write_whole(at + 4 * i, writer.values(quads[i]));
    }
  }
}

// Any share. Blocks pass through shared memory, where a quad can start at any word.
template <class E, class D>
__device__ void write_staged(const CipherLanes& lanes, const typename E::State& state,
                             const Writer<D>& writer) {
  constexpr uint32_t size = E::block_words, stage = RR_NVIDIA ? 4096 : 2048,
                     row = 4 * kCounterThreads;
  __shared__ uint32_t planes[size][stage / size + 4];  // plane k has word k of each block
  const uint32_t* sources[4];
  RR_UNROLL
  for (int k = 0; k < 4; ++k) {
    const uint32_t word = 4 * threadIdx.x + state.index + k;
    sources[k] = &planes[word % size][word / size];
  }
  const auto quad = [&](uint32_t at) {
    return writer.values({{sources[0][at / size], sources[1][at / size], sources[2][at / size],
                           sources[3][at / size]}});
  };
  const uint32_t end = writer.words();
  RR_NO_UNROLL
  for (uint32_t done = 0; done < end; done += stage) {
    const uint32_t words = smaller(end - done, stage);
    uint32_t i = threadIdx.x;
    const auto stage_block = [&](const typename E::Block& counter) {
      const auto block = E::block(lanes, state, counter);
      RR_UNROLL
      for (uint32_t k = 0; k < size; ++k) planes[k][i] = block[k];
      i += kCounterThreads;
    };
    if (words == stage && state.counter[0] <= ~end) {  // as in write_directly
      RR_UNROLL
      for (uint32_t k = 0; k < stage / size / kCounterThreads; ++k) {
        typename E::Block counter = state.counter;
        counter[0] += done / size + i;
        stage_block(counter);
      }
    }
    RR_NO_UNROLL
    while (i * size < words + state.index) stage_block(E::add(state.counter, done / size + i));
    __syncthreads();
    const uint32_t first = done + 4 * threadIdx.x;
    if (writer.whole() && words == stage) {
      RR_UNROLL
      for (uint32_t at = 0; at < stage; at += row) writer.write_whole(first + at, quad(at));
    } else {
      RR_NO_UNROLL
      for (uint32_t at = 0; first + at < done + words; at += row)
        writer.write(first + at, quad(at));
    }
    __syncthreads();
  }
}

// Or nvcc may take registers for the staged path that cost the direct one blocks in flight.
template <class E, class D>
constexpr int kLeastBlocks =
    RR_NVIDIA && !E::multiplies && E::native_words == 1 && D::is_cheap && D::words == 1 ? 7 : 0;

template <class E, class D>
__global__ void __launch_bounds__(kCounterThreads, (kLeastBlocks<E, D>))
    counter_kernel(CounterArguments<E, D> args) {
  const uint64_t first = uint64_t{blockIdx.x} * args.span;
  const Writer<D> writer(args.out, blockIdx.y * args.run + first,
                         smaller<uint64_t>(args.run - first, args.span));
  typename E::State state = args.state;
  E::skip(state, blockIdx.y * args.stride + first);
  // Registers that lanes share cannot hold both the round keys and a double's constants. NVIDIA's
  // compiler must be told that the key varies, by a zero that it cannot see.
  if constexpr (std::is_same_v<typename D::Type, double> || std::is_same_v<D, Geometric>) {
    for (uint32_t& word : state.key.at) {
      avoid_scalar_registers(word);
      if (RR_NVIDIA && E::multiplies && !D::is_cheap && !std::is_same_v<D, Normal<double>>)
        word += threadIdx.x * (args.lanes.one - 1);
    }
  }
  if (writer.whole() && writer.words() % (kTurnWords * kCounterThreads) == 0 && state.index == 0 &&
      state.counter[0] <= ~args.span) {
    write_directly<E>(args.lanes, state, writer);
  } else {
    write_staged<E>(args.lanes, state, writer);
  }
}

// The output is up to kMostRuns runs, which take up to 2^32 words each.
constexpr uint64_t kMostRuns = 65535;

template <class E, class D>
void launch_counter_runs(const typename E::State& state, const Output<D>& out, uint64_t run,
                         uint64_t stride, hipStream_t stream) {
  // Short blocks keep the stores in flight close together, which memory likes. Longer ones spread
  // the cost of starting, which matters when arithmetic is the limit.
  const bool memory_bound = E::multiplies && D::is_cheap && state.index == 0;
  const int turns = memory_bound || out.words < 1 << 25 ? 1 : 4;
  const uint32_t span = kCounterThreads * (out.words < 1 << 19 ? 4 : turns * kTurnWords);
  launch(counter_kernel<E, D>, dim3(divide_up(run, span), out.words / run), kCounterThreads, stream,
         CounterArguments<E, D>{state, out, run, stride, span, {}});
}

// Queues the output, or as much of it as one launch takes. Returns the words covered.
template <class E, class D>
uint64_t launch_counter(const typename E::State& state, Output<D> out, hipStream_t stream) {
  out.words = smaller(out.words, uint64_t{1} << 32);
  launch_counter_runs<E>(state, out, out.words, 0, stream);
  return out.words;
}

// Whether a window's runs keep a block of threads busy, and its fastest axis a GPU.
inline bool suits_counter_runs(const Window& window) {
  return window.run >= 256 && window.run <= uint64_t{1} << 32 &&
         (window.axes == 1 || window.run * window.length[0] >= 1 << 19);
}

template <class E, class D>
void launch_counter_window(const typename E::State& start, const Window& window, Output<D> out,
                           hipStream_t stream) {
  for (uint64_t done = 0, words = out.words; done < words; done += out.words) {
    typename E::State state = start;
    E::skip(state, window.place(done));
    const uint64_t runs = window.length[0] - done / window.run % window.length[0];
    out.words = window.run * smaller(runs, kMostRuns);
    launch_counter_runs<E>(state, out, window.run, window.stride[0], stream);
    out.data += out.words / D::words;
  }
}

}  // namespace rocrand_np::gpu
