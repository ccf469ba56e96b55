// Making a Twister's checkpoints. A jump costs as much as making 10^5 words or more, so each block
// of threads jumps once and steps through a run of many, which may serve many fills.
#pragma once

#include "../common/checkpoints.h"
#include "twister_block.h"
#include "twister_tables.h"

namespace rocrand_np::gpu {

template <class E>
struct StartArguments {
  typename E::Terms terms, *slot;
};

// A copy from pageable memory could wait for the stream.
template <class E>
__global__ void __launch_bounds__(kTwisterThreads)
    start_kernel(RR_IN_PLACE const StartArguments<E> args) {
  for (int i = threadIdx.x; i < E::size; i += kTwisterThreads)
    (*args.slot)[i] = in_place(args).terms[i];
}

template <class E>
struct CheckpointArguments {
  typename E::Recurrence recurrence;
  const typename E::Terms *origin, *jumps;
  typename E::Terms* checkpoints;
  uint32_t count, spacing, per_run;
};

template <class E>
__global__ void __launch_bounds__(kTwisterThreads)
    checkpoint_kernel(RR_IN_PLACE const CheckpointArguments<E> args) {
  __shared__ TwisterBlock<E> block;
  block.start(*args.origin, in_place(args).recurrence);
  if (blockIdx.x) block.jump(args.jumps[blockIdx.x]);
  const uint32_t first = blockIdx.x * args.per_run;  // the origin is number 0
  for (uint32_t i = first;; ++i) {
    if (i) block.save(args.checkpoints[i - 1], 0);
    if (i == args.count || i + 1 == first + args.per_run) return;
    for (uint32_t done = 0; done < args.spacing; done += kChunk) {
      block.make_chunk();
      block.pass(kChunk);
    }
  }
}

// Each run pays for a jump: two for each unit of a large GPU, or four where jumps matter less.
template <class E>
uint32_t most_twister_runs(uint64_t span) {
  return E::size < 400 || span > 1 << 29 ? 512 : 256;
}

// The shortest that leaves no more than that, if stepping along it is no sooner than a jump.
// Lengths are 2 or 3 times a power of two, because each needs a table.
template <class E>
uint32_t choose_twister_run(uint64_t span) {
  uint32_t run = E::size < 400 ? 1 << 15 : 1 << 17;
  if (span <= 3 * run) return 4 * run;
  while (run < 1 << 30 && uint64_t{run} * most_twister_runs<E>(span) < span)
    run += run % 3 ? run / 2 : run / 3;
  return run;
}

// Makes sure of checkpoints for up to `words` from the next one, and returns for how many.
template <class E>
uint64_t cover_with_checkpoints(const typename E::State& state, Checkpoints& place, uint64_t words,
                                hipStream_t stream) {
  constexpr uint32_t kWidest = 1 << 15;
  // For a larger fill, stepping through its words twice would cost more than its own jumps.
  constexpr uint64_t kLargestStepped = 1 << 26;
  auto* const slots = static_cast<typename E::Terms*>(place.memory);
  if (place.taken == 0) {
    place.variant = E::variant(state), place.latest = place.count = 0;
    StartArguments<E> args{state.x, slots};
    E::slide(typename E::Recurrence(place.variant), args.terms, E::lead(state));
    launch(start_kernel<E>, 1, kTwisterThreads, stream, args);
  }
  const auto covered = [&] { return (place.count + uint64_t{1}) * place.spacing; };
  if (words <= place.kClosest) return words;  // one block's work
  if (place.count && place.spacing <= kWidest && place.offset + words <= covered()) return words;

  const uint32_t room = place.slots - place.kOwnSlots;
  uint64_t span = words;
  uint32_t run;
  if (words > kLargestStepped) {
    place.spacing = run = choose_twister_run<E>(span);
  } else {
    place.spacing = place.kClosest;
    while (place.spacing < kWidest && words > 1024 * place.spacing) place.spacing *= 2;
    span = smaller(place.span_for(words, place.taken), uint64_t{room} * place.spacing);
    run = choose_twister_run<E>(span);
    if (run % place.spacing) run += run / 3;
  }
  const uint32_t per_run = run / place.spacing, runs = most_twister_runs<E>(span);
  place.count = smaller<uint64_t>((span - 1) / place.spacing, per_run * runs - 1);
  place.offset = 0;
  const uint32_t blocks = place.count / per_run + 1;
  std::shared_ptr<void> table;
  if (blocks > 1) table = twister_table<E>(place.variant, run, runs);
  launch(checkpoint_kernel<E>, blocks, kTwisterThreads, stream,
         CheckpointArguments<E>{typename E::Recurrence(place.variant), slots + place.latest,
                                static_cast<const typename E::Terms*>(table.get()),
                                slots + place.kOwnSlots, place.count, place.spacing, per_run});
  return smaller(words, covered());
}

}  // namespace rocrand_np::gpu
