// Fills from a Twister, in its sequential order. Each block of threads jumps to a run of its own,
// and then works along it together, in shared memory.
#pragma once

#include "twister_tables.h"
#include "writer.h"

namespace rocrand_np::gpu {

constexpr int kTwisterThreads = 256;
constexpr int kChunk = 4096;  // terms made before the latest move back to the start

template <class E, class D>
struct TwisterArguments {
  typename E::Terms terms;  // the first output starts at the first
  typename E::Recurrence recurrence;
  Output<D> out;
  const typename E::Terms* jumps;
  uint32_t run;  // words for each block: whole chunks
};

// A block's place in the sequence.
template <class E>
class TwisterBlock {
  static constexpr int size = E::size;
  // In a jump, each member of a team sums this many terms, in whole quads.
  static constexpr int kShare = (size + 4 * kTeam - 1) / (4 * kTeam) * 4;

  alignas(16) uint32_t x_[kChunk + kShare * kTeam + E::width];
  typename E::Recurrence recurrence_;
  typename E::Terms polynomial_;

  // Adds the terms that a word of a polynomial selects. Every member takes the same branches.
  static __device__ void add_terms(const uint32_t* from, uint32_t bits, uint32_t (&sum)[kShare]) {
    const auto x = bit_cast<Array<uint32_t, kShare + 32>>(
        *reinterpret_cast<const Row<uint32_t, kShare + 32>*>(from));
    RR_UNROLL
    for (int i = 0; i < 32; i += 2) {
      const auto add = [&](bool first, bool second) {
        RR_UNROLL
        for (int k = 0; k < kShare; ++k) {
          keep_in_branch(sum[k]);
          sum[k] ^= (first ? x[i + k] : 0) ^ (second ? x[i + k + 1] : 0);
        }
      };
      if (bits >> i & 1) {
        bits >> i & 2 ? add(true, true) : add(true, false);
      } else if (bits >> i & 2) {
        add(false, true);
      }
    }
  }

 public:
  template <class Arguments>
  __device__ void start(const Arguments& args) {
    for (int i = threadIdx.x; i < size; i += kTwisterThreads) x_[i] = args.terms[i];
    const auto* from = reinterpret_cast<const char*>(&args.recurrence);
    if (threadIdx.x < sizeof recurrence_)
      reinterpret_cast<char*>(&recurrence_)[threadIdx.x] = from[threadIdx.x];
    __syncthreads();
  }

  // Makes at least `count` terms, and a chunk at most.
  __device__ void extend(uint32_t count) {
    uint32_t* const x = x_ + threadIdx.x;
    const int middle = recurrence_.middle;
    RR_UNROLL
    for (uint32_t at = 0; at < kChunk; at += E::width) {
      if (at % (5 * E::width) == 0 && at >= count) break;
      if (E::width == kTwisterThreads || threadIdx.x < E::width)
        x[at + size] = recurrence_.template term<Scalar>(x + at, middle);
      __syncthreads();
    }
  }

  // Writes the values of the first `count` words, from word `done` of the share.
  template <class D>
  __device__ void write(const Writer<D>& writer, uint32_t done, uint32_t count) const {
    constexpr uint32_t row = D::words * kTwisterThreads;
    const uint32_t first = D::words * threadIdx.x;
    const auto write_one = [&](uint32_t at) {
      uint32_t words[D::words];
      RR_UNROLL
      for (int k = 0; k < D::words; ++k) words[k] = word(first + at + k);
      writer.place(done + first)[at / D::words] = writer.value(words);
    };
    if (count == kChunk) {
      RR_UNROLL
      for (uint32_t at = 0; at < kChunk; at += row) write_one(at);
    } else {
      RR_NO_UNROLL
      for (uint32_t at = 0; first + at < count; at += row) write_one(at);
    }
    __syncthreads();
  }

  __device__ uint32_t word(uint32_t at) const { return recurrence_.template word<Scalar>(x_ + at); }

  __device__ void save(typename E::Terms& terms, uint32_t from) const {
    for (int i = threadIdx.x; i < size; i += kTwisterThreads) terms[i] = x_[from + i];
  }

  __device__ void move_past_chunk() {
    for (int i = threadIdx.x; i < size; i += kTwisterThreads) x_[i] = x_[kChunk + i];
    __syncthreads();
  }

  // Teams take the polynomial's words in turn.
  __device__ void jump(const typename E::Terms& by) {
    const uint32_t team = threadIdx.x / kTeam, first = threadIdx.x % kTeam * kShare;
    for (int i = threadIdx.x; i < size; i += kTwisterThreads) polynomial_[i] = by[i];
    uint32_t sum[kShare] = {};
    RR_NO_UNROLL
    for (uint32_t done = 0; done < size; done += kChunk / 32) {
      const uint32_t count = smaller<uint32_t>(size - done, kChunk / 32);
      extend(32 * count);
      RR_NO_UNROLL
      for (uint32_t i = team; i < count; i += kTwisterThreads / kTeam) {
        add_terms(x_ + 32 * i + first, polynomial_[done + i], sum);
      }
      __syncthreads();
      move_past_chunk();
    }
    for (int i = threadIdx.x; i < size; i += kTwisterThreads) x_[i] = 0;
    __syncthreads();
    RR_UNROLL
    for (int k = 0; k < kShare; ++k) atomicXor(&x_[first + k], sum[k]);
    __syncthreads();
  }
};

template <class E, class D>
__global__ void __launch_bounds__(kTwisterThreads)
    twister_kernel(RR_IN_PLACE const TwisterArguments<E, D> args) {
  __shared__ TwisterBlock<E> block;
  const Writer<D> writer(args.out, uint64_t{blockIdx.x} * args.run, args.run);
  block.start(in_place(args));
  if (blockIdx.x) block.jump(args.jumps[blockIdx.x]);

  for (uint32_t done = 0; done < writer.words(); done += kChunk) {
    const uint32_t count = smaller<uint32_t>(writer.words() - done, kChunk);
    block.extend(count);
    block.write(writer, done, count);
    block.move_past_chunk();
  }
}

// Small fills take one run, and so no jump. Others take the shortest that leaves at most
// kTwisterRuns. Lengths are 2 or 3 times a power of two, because each needs a table.
template <class E>
uint32_t choose_twister_run(uint64_t words) {
  if (words <= 1 << 17) return divide_up(words, kChunk) * kChunk;
  uint32_t run = 4 * kChunk;
  while (run < 1 << 22 && uint64_t{run} * kTwisterRuns<E> < words)
    run += run % 3 ? run / 2 : run / 3;
  return run;
}

// Queues the output, or as much of it as one launch takes. Returns the words covered.
template <class E, class D>
uint64_t launch_twister(const typename E::State& state, Output<D> out, hipStream_t stream) {
  const uint32_t run = choose_twister_run<E>(out.words), variant = E::variant(state);
  out.words = smaller(out.words, uint64_t{run} * kTwisterRuns<E>);
  TwisterArguments<E, D> args{state.x, typename E::Recurrence(variant), out, nullptr, run};
  E::slide(args.recurrence, args.terms, E::lead(state));
  const uint64_t blocks = divide_up(out.words, run);
  std::shared_ptr<void> table;
  if (blocks > 1) table = twister_table<E>(variant, run);
  args.jumps = static_cast<const typename E::Terms*>(table.get());
  launch(twister_kernel<E, D>, blocks, kTwisterThreads, stream, args);
  return out.words;
}

}  // namespace rocrand_np::gpu
