// Fills from a linear engine, in its sequential order: each thread jumps to a run of its own and
// steps through it. A team turns its runs through shared memory, so that stores are contiguous.
#pragma once

#include "jump_tables.h"
#include "writer.h"

namespace rocrand_np::gpu {

constexpr int kLinearThreads = 128;

// A run is stored a row at a time. Long rows suit memory, but AMD's compute units have too little
// shared memory to keep several blocks of them.
constexpr int kRowQuads = RR_NVIDIA ? 16 : 8, kUnrolledQuads = 8;
constexpr int kMinRunBits = 6;
static_assert((1 << kMinRunBits) % (4 * kRowQuads) == 0);

template <class E, class D>
struct LinearArguments {
  typename E::State state;
  Output<D> out;
  const typename E::Jump* jumps;
  uint32_t run;  // words for each thread: a few quads, or whole rows
};

template <class E>
__device__ Quad next_quad(typename E::State& state) {
  Quad quad;
  RR_UNROLL
  for (int k = 0; k < 4; ++k) quad[k] = E::next(state);
  return quad;
}

template <class E, class D>
__device__ void write_runs(typename E::State& state, const Writer<D>& writer, uint32_t run) {
  using Cell = Row<uint32_t, 4>;
  __shared__ Cell rows[kLinearThreads][kRowQuads + 1];  // the padding spreads columns over banks
  constexpr int kRowsAtOnce = kTeam / kRowQuads;
  const uint32_t member = threadIdx.x % kTeam;
  const uint32_t column = member % kRowQuads;
  const uint32_t first_row = threadIdx.x - member + member / kRowQuads;
  const auto quad = [&](int i) { return bit_cast<Quad>(Cell{rows[first_row + i][column]}); };

  for (uint32_t done = 0; done < run; done += 4 * kRowQuads) {
    RR_NO_UNROLL
    for (int i = 0; i < kRowQuads; i += kUnrolledQuads) {
      RR_UNROLL
      for (int k = 0; k < kUnrolledQuads; ++k) {
        rows[threadIdx.x][i + k] = bit_cast<Cell>(writer.values(next_quad<E>(state)));
      }
    }
    team_barrier();
    const uint32_t at = first_row * run + done + 4 * column;
    if (writer.whole()) {
      RR_NO_UNROLL
      for (int i = 0; i < kTeam; i += 4 * kRowsAtOnce) {
        RR_UNROLL
        for (int k = 0; k < 4 * kRowsAtOnce; k += kRowsAtOnce) {
          writer.write_whole(at + (i + k) * run, quad(i + k));
        }
      }
    } else {
      RR_NO_UNROLL
      for (int i = 0; i < kTeam; i += kRowsAtOnce) writer.write(at + i * run, quad(i));
    }
    team_barrier();
  }
}

template <class E, class D>
__global__ void __launch_bounds__(kLinearThreads) linear_kernel(LinearArguments<E, D> args) {
  const uint32_t span = kLinearThreads * args.run;
  const Writer<D> writer(args.out, uint64_t{blockIdx.x} * span, span);
  if (threadIdx.x / kTeam * kTeam * args.run >= writer.words()) return;  // a whole team is idle

  typename E::State state = args.state;
  const typename E::Jump* jumps = args.jumps;
  RR_NO_UNROLL
  for (uint32_t number = blockIdx.x * kLinearThreads + threadIdx.x; number; number /= kDigits) {
    state = E::jump(state, jumps[number % kDigits]);
    jumps += kDigits;
  }
  if (args.run < 1 << kMinRunBits) {
    RR_NO_UNROLL
    for (uint32_t at = 0; at < args.run; at += 4)
      writer.write(args.run * threadIdx.x + at, writer.values(next_quad<E>(state)));
  } else {
    write_runs<E>(state, writer, args.run);
  }
}

// Longer runs save jumps, and shorter ones leave more threads, so the best grow as the root of the
// fill, up to what the engine's jump deserves. Small fills end soonest with a few quads for each
// thread.
template <class E>
int choose_run_bits(uint64_t words) {
  if (words <= uint64_t{1} << (25 - E::run_bits)) return 2;
  if (words <= 1 << 18) return 4;
  int bits = kMinRunBits;
  while (bits < E::run_bits && words >> (2 * bits + 19 - E::run_bits)) ++bits;
  return bits;
}

// Queues the output, or as much of it as one launch takes. Returns the words covered.
template <class E, class D>
uint64_t launch_linear(const typename E::State& state, Output<D> out, hipStream_t stream) {
  const int run_bits = choose_run_bits<E>(out.words);
  out.words = smaller(out.words, uint64_t{1} << (2 * kDigitBits + run_bits));
  launch(linear_kernel<E, D>, divide_up(out.words, kLinearThreads << run_bits), kLinearThreads,
         stream, LinearArguments<E, D>{state, out, jump_table<E>(run_bits), 1u << run_bits});
  return out.words;
}

}  // namespace rocrand_np::gpu
